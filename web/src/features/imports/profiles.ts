import type { Permission } from '@/shared/api/types';
import { paths } from '@/shared/paths';

/** The import profiles that have a screen, by the server's code for each. */
export const PROFILES = {
  default: { path: paths.importOrders, permission: 'NEW_TEST_CSV' },
  sf: { path: paths.importFarnetti, permission: 'NEW_TEST_CSV_SF' },
  atc: { path: paths.importAtc, permission: 'NEW_TEST_CSV_ATC' },
  pce: { path: paths.importPce, permission: 'NEW_TEST_CSV' },
  tc: { path: paths.importTyrerCuzick, permission: 'NEW_TEST_TC' },
  canrisk: { path: paths.importCanRisk, permission: 'NEW_TEST_CANRISK' },
} as const satisfies Record<string, { path: string; permission: Permission }>;

export type ProfileCode = keyof typeof PROFILES;

export const PROFILE_CODES = Object.keys(PROFILES) as ProfileCode[];
