import { sectionPath } from './address';
import type { Setup } from './types';

/** What a first report needs, in the order to do it, each with the form that does it. */
export const STEP_PATHS: Record<keyof Setup, string> = {
  labNamed: sectionPath('lab'),
  scoreInstalled: sectionPath('references', { add: 'score' }),
  someoneCanSign: sectionPath('users', { add: 'director' }),
  clinicHasUser: sectionPath('users', { add: 'physician' }),
  workerRunning: sectionPath('jobs'),
};

export const STEPS = Object.keys(STEP_PATHS) as (keyof Setup)[];

export const missingSteps = (setup: Setup) => STEPS.filter((step) => !setup[step]);
