// What a part does for its joints in each stage. `plan.ts` has sorted them into meshes, webs, chains and groups.

import { Arena } from '../core/layout';
import { askForSubsteps } from '../soft-step/accuracy';
import { part } from '../soft-step/part';
import { CHAIN, Chain, listChains } from './chain-rows';
import { prepareChain, relaxChain, solveChain, storeChain } from './chains';
import { restoreEnergies } from './energy';
import { GROUP, Group, Node, storeVelocities } from './graph';
import { listGroups } from './groups';
import { relaxMesh, solveMesh, storeMesh } from './mesh';
import { listMesh } from './mesh-listing';
import {
  beginSubstep,
  defersContacts,
  keepLengths,
  prepareGroup,
  project,
  relaxGroup,
  releaseGroup,
  storeGroup,
  takeTensions,
} from './rattle';
import { isSnapping, maySubcycle, subcycle } from './subcycling';
import { reserveUnfolding, unfold } from './unfold';
import { afterMeasuringWebs, beforeMeasuringWebs, holdWebsBack } from './webs';

/**
 * Makes the chains and meshes of the part's own balls, and the groups of a run of bodies, and counts their warm start as
 * applied. Returns false if there is no room.
 */
export function prepareJoints(arena: Arena, temporary: Arena, first: usize, end: usize): bool {
  if (!listMesh(arena, temporary) || !listChains(arena) || !reserveUnfolding(arena)) return false;
  if (!listGroups(arena, temporary, first, end, <u32>((part.chainsEnd - part.chains) / CHAIN))) return false;
  for (let address = part.chains; address < part.chainsEnd; address += CHAIN) prepareChain(changetype<Chain>(address));
  for (let address = part.groups; address < part.groupsEnd; address += GROUP) prepareGroup(changetype<Group>(address));
  return true;
}

function solveGroup(group: Group): void {
  beginSubstep(group);
  const isResolved = keepLengths(group);
  if (!isResolved) askForSubsteps(load<Node>(group.nodes).body, 2);
  if ((!isResolved || isSnapping(group)) && maySubcycle(group)) subcycle(group);
  else if (!isResolved) project(group);
  if (!group.isAhead) takeTensions(group);
  storeVelocities(group);
}

export function solveJoints(): void {
  if (part.mesh) solveMesh();
  holdWebsBack();
  for (let address = part.chains; address < part.chainsEnd; address += CHAIN) {
    const chain = changetype<Chain>(address);
    if (!chain.isUnfolded && !solveChain(chain)) unfold(chain);
  }
  for (let address = part.groups; address < part.groupsEnd; address += GROUP) solveGroup(changetype<Group>(address));
}

/** Once the contacts are measured, and before they relax. */
export function releaseJoints(): void {
  for (let address = part.groups; address < part.groupsEnd; address += GROUP) {
    if (defersContacts(changetype<Group>(address))) releaseGroup(changetype<Group>(address));
  }
}

export function relaxJoints(): void {
  beforeMeasuringWebs();
  if (part.mesh) relaxMesh();
  afterMeasuringWebs();
  for (let address = part.chains; address < part.chainsEnd; address += CHAIN) {
    if (!changetype<Chain>(address).isUnfolded) relaxChain(changetype<Chain>(address));
  }
  let isAnyKept = false;
  for (let address = part.groups; address < part.groupsEnd; address += GROUP) {
    relaxGroup(changetype<Group>(address));
    isAnyKept = isAnyKept || changetype<Group>(address).keepsEnergy;
  }
  if (isAnyKept && !changetype<usize>(part.island)) restoreEnergies();
}

export function storeJoints(): void {
  if (part.mesh) storeMesh();
  for (let address = part.chains; address < part.chainsEnd; address += CHAIN) {
    if (!changetype<Chain>(address).isUnfolded) storeChain(changetype<Chain>(address));
  }
  for (let address = part.groups; address < part.groupsEnd; address += GROUP) storeGroup(changetype<Group>(address));
}
