import type { BreastModel } from '@/shared/api/types';

/** The licensed models, and the program that computes each. */
export const MODELS = {
  tyrerCuzick: { name: 'Tyrer-Cuzick', program: 'IBIS', connector: 'ibis' },
  canRisk: { name: 'CanRisk', program: 'CanRisk', connector: 'canRisk' },
} as const satisfies Record<BreastModel, object>;
