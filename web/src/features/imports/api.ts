import { answer, api } from '@/shared/api/client';
import { saveFile } from '@/shared/api/download';
import { asForm, filePart } from '@/shared/api/form';
import type { DateOrder } from '@/shared/api/types';

/** Chosen on purpose, since a patient left without a clinic is invisible to their physician. */
export const NO_CLINIC = 'none';

/** What a table leaves open, and a person has said. */
export interface Answers {
  dateOrder?: DateOrder;
  clinic?: string;
  linkDuplicates?: boolean;
}

export function sendTable(file: File, profile: string, { clinic, ...answers }: Answers, dryRun: boolean) {
  const organization = clinic === NO_CLINIC ? undefined : clinic;
  const body = { profile, dryRun, organization, ...answers, file: filePart(file) };
  return answer(api.POST('/registerTestCsv', { body, bodySerializer: asForm }));
}

export async function downloadTemplate(profile: string) {
  const template = await answer(api.GET('/getImportTemplate', { params: { query: { profile } }, parseAs: 'blob' }));
  saveFile(template, `orders_${profile}.csv`);
}
