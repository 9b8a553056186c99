import type { components } from '@/shared/api/schema';

export type AuditEntry = components['schemas']['AuditEntry'];
