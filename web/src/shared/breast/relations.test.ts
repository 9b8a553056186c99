import { expect, test } from 'vitest';

import type { PedigreeMember } from '@/shared/api/types';

import { relation } from './relations';

const FAMILY: [id: string, father: string | null, mother: string | null, expected: string][] = [
  ['me', 'dad', 'mum', 'patient'],
  ['twin', 'dad', 'mum', 'twin'],
  ['sister', 'dad', 'mum', 'sibling'],
  ['dad', 'dads-dad', 'dads-mum', 'parent'],
  ['mum', 'mums-dad', 'mums-mum', 'parent'],
  ['dads-dad', null, null, 'paternal grandparent'],
  ['dads-mum', null, null, 'paternal grandparent'],
  ['mums-dad', null, null, 'maternal grandparent'],
  ['mums-mum', null, null, 'maternal grandparent'],
  ['aunt', 'mums-dad', 'mums-mum', 'maternal auntOrUncle'],
  ['aunts-husband', null, null, 'other'],
  ['cousin', 'aunts-husband', 'aunt', 'maternal cousin'],
  ['stepmother', null, null, 'other'],
  ['half', 'dad', 'stepmother', 'paternal halfSibling'],
  ['husband', null, null, 'partner'],
  ['son', 'husband', 'me', 'child'],
  ['sons-wife', null, null, 'other'],
  ['granddaughter', 'son', 'sons-wife', 'grandchild'],
  ['sisters-husband', null, null, 'other'],
  ['niece', 'sisters-husband', 'sister', 'nieceOrNephew'],
];

const members = FAMILY.map(([id, father, mother]): PedigreeMember => ({
  id,
  father,
  mother,
  sex: 'unknown',
  target: id === 'me',
  twin: id === 'me' || id === 'twin' ? '1' : null,
}));

test('each relative is named from the patient, with the side of the family', () => {
  const named = members.map((member) => Object.values(relation({ members }, member)).toReversed().join(' '));
  expect(named).toEqual(FAMILY.map((row) => row[3]));
});

test('people without parents are not siblings', () => {
  const stranger: PedigreeMember = { id: 'b', sex: 'female' };
  const pedigree = { members: [{ ...stranger, id: 'a', target: true }, stranger] };
  expect(relation(pedigree, stranger)).toEqual({ kin: 'other' });
});
