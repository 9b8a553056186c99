import { api, page } from '@/shared/api/client';

export const findPatients = (query: { search: string; dateOfBirth?: string; limit?: number }) =>
  page(api.GET('/searchPatientInfo', { params: { query } }));
