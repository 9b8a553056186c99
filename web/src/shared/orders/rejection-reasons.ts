/** Why a tube was rejected, for the texts of each screen that says so. */
export const REJECTION_REASONS = {
  'reason.unlabelled': ['No label', 'Privo di etichetta'],
  'reason.mismatched': ['Label does not match the order', 'Etichetta non corrispondente alla richiesta'],
  'reason.leaking': ['Leaking', 'Perdita dal contenitore'],
  'reason.wrongTube': ['Wrong tube', 'Provetta non idonea'],
  'reason.tooLittle': ['Too little material', 'Quantità insufficiente'],
  'reason.tooOld': ['Too old', 'Tempo di conservazione superato'],
  'reason.clotted': ['Clotted', 'Coagulato'],
  'reason.contaminated': ['Contaminated', 'Contaminato'],
} as const;
