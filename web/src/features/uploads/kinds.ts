import type { UploadKind } from '@/shared/api/types';

interface Kind {
  name: string;
  /** Files that travel beside the data, and that the server has no use for. It recognises the rest by content. */
  companions: RegExp;
}

export const KINDS: Record<UploadKind, Kind> = {
  vcf: { name: 'VCF', companions: /\.(tbi|csi|idx)$/i },
};
