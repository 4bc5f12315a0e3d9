// What the commands for joints do.

import { check, invalid, joinPath, type Path } from '../definitions/check.ts';
import { given } from '../definitions/defaults.ts';
import { jointSchema } from '../definitions/schema.ts';
import { refuseRigid, refuseUnderExact } from '../state.ts';
import type { Joint, JointChanges, JointDef } from '../types.ts';
import type { Draft } from './draft.ts';
import { isTie } from './links.ts';
import { distanceBetween } from './periodic.ts';

function useLink(draft: Draft, what: string, path: Path): void {
  refuseRigid(draft.state.settings, what, path);
  draft.useLinks();
}

function wholeJoint(draft: Draft, def: JointDef, path: Path): Joint {
  refuseUnderExact(draft.state.settings.solver, 'joint', path);
  if (def.a === def.b) throw invalid(`${joinPath(path, 'b')} is the same as a, but nothing can be joined to itself.`);
  const a = draft.placeOf(def.a, path, 'a');
  const b = typeof def.b === 'number' ? draft.placeOf(def.b, path, 'b') : def.b;
  if (isTie(def)) {
    if (def.anchorB && typeof def.b !== 'number')
      throw invalid(`${joinPath(path, 'anchorB')} is given, but b is a fixed point, which is its own anchor.`);
    const onBody = draft.kindOf(def.a) === 'body' || (typeof def.b === 'number' && draft.kindOf(def.b) === 'body');
    if (onBody || def.anchorA || def.anchorB) useLink(draft, `a ${def.type} with an anchor`, path);
    const length =
      def.length ?? distanceBetween(def.anchorA ?? a, def.anchorB ?? b ?? a, draft.state.settings.periodic);
    draft.fit('length', length, path);
    return { ...def, length, force: 0 };
  }
  useLink(draft, `a ${def.type}`, path);
  if (def.type === 'slider' && def.axis.x === 0 && def.axis.y === 0)
    throw invalid(`${joinPath(path, 'axis')} must be a direction, but its x and y are both 0.`);
  if (def.type !== 'weld' && typeof def.min === 'number' && typeof def.max === 'number' && def.min > def.max)
    throw invalid(`${joinPath(path, 'min')} is ${def.min}, which is above max at ${def.max}.`);
  const fields = Object.entries({ position: 0, ...given(def), force: 0, torque: 0 });
  return Object.fromEntries(fields.filter(([, value]) => value !== null)) as Joint;
}

/** Takes the next id for a joint whose ends may come after it. */
export function setAsideJoint(draft: Draft): number {
  draft.grow('joints', 1);
  return draft.add('joint', { type: 'weld', a: 0, position: 0, force: 0, torque: 0 });
}

export function addJoint(draft: Draft, def: JointDef, path: Path, setAside?: number): void {
  const joint = wholeJoint(draft, def, path);
  if (setAside === undefined) draft.grow('joints', 1);
  const id = setAside ?? draft.add('joint', joint);
  draft.defer(() => draft.state.joints.insert(id, joint));
}

/** What stays of a joint under some changes. An anchor stays only on the same end. */
function keptOf(before: Joint, changes: JointChanges): object {
  const { a, b, breakForce, collide } = before;
  const type = changes.type ?? before.type;
  if (isTie(before) !== isTie({ type })) return { a, b: typeof b === 'number' ? b : undefined, breakForce };
  if (!isTie(before)) return type === before.type ? before : { a, b, breakForce, collide };
  const anchors = {
    anchorA: (changes.a ?? a) === a ? before.anchorA : undefined,
    anchorB: (changes.b ?? b) === b ? before.anchorB : undefined,
  };
  return { ...(type === before.type ? before : { a, b, length: before.length, breakForce, collide }), ...anchors };
}

export function setJoint(draft: Draft, id: number, changes: JointChanges, path: Path): void {
  const before = draft.get('joint', id, path, 'id');
  const place = joinPath(path, 'changes');
  const made = given(changes);
  const def = check(jointSchema, given({ ...keptOf(before, changes), ...made }), place) as JointDef;
  const joint = wholeJoint(draft, def, place);
  draft.change(id, joint);
  draft.defer(() => draft.state.joints.update(id, joint, made));
}
