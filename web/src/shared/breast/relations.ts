/** Who a member of a pedigree is to the patient. */

import type { Pedigree, PedigreeMember } from '@/shared/api/types';

export type Kin =
  | 'patient'
  | 'parent'
  | 'child'
  | 'twin'
  | 'sibling'
  | 'halfSibling'
  | 'grandparent'
  | 'grandchild'
  | 'auntOrUncle'
  | 'nieceOrNephew'
  | 'cousin'
  | 'partner'
  | 'other';
export type Side = 'maternal' | 'paternal';

interface Relation {
  kin: Kin;
  side?: Side;
}

type Someone = PedigreeMember | undefined;

const isChildOf = (child: Someone, parent: Someone) =>
  Boolean(child && parent && (child.father === parent.id || child.mother === parent.id));

const areSiblings = (a: Someone, b: Someone) =>
  Boolean(a?.mother && b && a.id !== b.id && a.mother === b.mother && a.father === b.father);

/** The nearest that applies. Beyond cousins it is 'other', and the parents' ids tell the rest. */
export function relation({ members }: Pedigree, member: PedigreeMember): Relation {
  const patient = members.find(({ target }) => target);
  const find = (id?: string | null) => members.find((other) => other.id === id);
  const parents = [find(member.mother), find(member.father)];
  const sides = [
    ['maternal', find(patient?.mother)],
    ['paternal', find(patient?.father)],
  ] as const;
  const onASide = (kin: Kin, holds: (parent: Someone) => boolean): Relation | undefined => {
    const side = sides.find(([, parent]) => holds(parent))?.[0];
    return side && { kin, side };
  };

  if (member.target) return { kin: 'patient' };
  if (isChildOf(patient, member)) return { kin: 'parent' };
  if (isChildOf(member, patient)) return { kin: 'child' };
  if (areSiblings(member, patient)) return { kin: member.twin && member.twin === patient?.twin ? 'twin' : 'sibling' };
  if (parents.some((parent) => isChildOf(parent, patient))) return { kin: 'grandchild' };
  if (parents.some((parent) => areSiblings(parent, patient))) return { kin: 'nieceOrNephew' };
  return (
    onASide('halfSibling', (parent) => isChildOf(member, parent)) ??
    onASide('grandparent', (parent) => isChildOf(parent, member)) ??
    onASide('auntOrUncle', (parent) => areSiblings(member, parent)) ??
    onASide('cousin', (parent) => parents.some((own) => areSiblings(own, parent))) ?? {
      kin: members.some((child) => isChildOf(child, patient) && isChildOf(child, member)) ? 'partner' : 'other',
    }
  );
}
