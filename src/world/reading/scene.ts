import { forEachBall, readBall } from '../edits/balls.ts';
import { definitionOf } from '../edits/emitters.ts';
import { SCENE_VERSION } from '../files/scene-file.ts';
import type { State } from '../state.ts';
import type { BallDef, BodyDef, JointDef, Scene, SceneRef } from '../types.ts';

export function toScene(state: State): Scene {
  const { engine, walls } = state;
  const balls: BallDef[] = [];
  const indexes = new Map<unknown, SceneRef>();
  forEachBall(engine, ({ id }, slot) => {
    const { asleep, ...ball } = readBall(engine, slot);
    indexes.set(id, balls.push(ball) - 1);
  });
  const bodies = [...state.bodies.figures].map(([id, figure], index): BodyDef => {
    const { asleep, inertia, centre, ...body } = state.bodies.get(id);
    indexes.set(id, { body: index });
    return state.bodies.placed(id).inertiaFactor === figure.inertiaFactor ? body : { ...body, inertia };
  });
  const joints = state.joints.ids().map((id) => {
    const { force, torque, ...joint } = { torque: 0, ...state.joints.get(id) };
    const ends = { a: indexes.get(joint.a), ...(joint.b && { b: indexes.get(joint.b) ?? joint.b }) };
    return { ...joint, ...structuredClone(ends) } as JointDef<SceneRef>;
  });
  return {
    version: SCENE_VERSION,
    ...structuredClone(state.settings),
    balls,
    walls: structuredClone(walls.ids().map((id) => walls.get(id))),
    joints,
    emitters: [...state.emitters.values()].map(definitionOf),
    bodies,
    fields: structuredClone([...state.fields.values()]),
  };
}
