import { defineTexts } from '@/shared/i18n/define-texts';

/** The words for reading, signing and amending a report. */
export const useReportTexts = defineTexts('reports', {
  'report.version': ['Version {{version}}', 'Versione {{version}}'],
  'report.draft': ['Draft', 'Bozza'],
  'report.final': ['Final', 'Definitivo'],
  'report.superseded': ['Superseded', 'Sostituito'],
  'report.signed': ['Signed by {{name}}, {{date}}', 'Firmato da {{name}}, {{date}}'],
  'report.automatic': [
    'Signed automatically, {{date}}, without a person’s review. {{name}} validated this test.',
    'Firmato automaticamente, {{date}}, senza revisione di una persona. Test validato da {{name}}.',
  ],
  'report.downloadPdf': ['Download PDF', 'Scarica il PDF'],
  'report.language': ['Language of the report', 'Lingua del referto'],
  'report.frame': ['The report as PDF', 'Il referto in PDF'],
  'report.noViewer': [
    'This browser cannot show a PDF inside a page. Download it to read it.',
    'Questo browser non può mostrare un PDF nella pagina. Scaricalo per leggerlo.',
  ],
  'sign.open': ['Review and sign', 'Rivedi e firma'],
  'sign.submit': ['Sign report', 'Firma il referto'],
  'sign.as': [
    'You sign as {{name}}, for both languages. A signed report can be superseded, but never changed.',
    'Firmi come {{name}}, per entrambe le lingue. Un referto firmato può essere sostituito, mai modificato.',
  ],
  'sign.reason': ['Reason for the amendment (printed on the report)', 'Motivo della rettifica (stampato sul referto)'],
  'sign.held': ['Lift the order’s holds before signing.', 'Rimuovi i blocchi dell’ordine prima di firmare.'],
  'sign.changed': [
    'This draft has changed since you opened it. Close it, and open the report again.',
    'La bozza è cambiata da quando l’hai aperta. Chiudila e riapri il referto.',
  ],
  'report.withdrawn': ['Withdrawn', 'Ritirato'],
  'report.notValid': [
    'This version no longer stands. Do not act on it.',
    'Questa versione non è più valida. Non usarla per decisioni cliniche.',
  ],
  'report.wasWithdrawn': [
    'The report was withdrawn. Do not act on it, and discard every copy.',
    'Il referto è stato ritirato. Non usarlo ed elimina ogni copia.',
  ],
  'report.pdfOf': ['PDF of order {{orderId}}', 'PDF dell’ordine {{orderId}}'],
  amend: ['Amend the report', 'Rettifica il referto'],
  'amend.text': [
    'A new draft is made from the same results, with the patient’s and the laboratory’s details as they are now. The final report stands until a director signs the new one, with a reason.',
    'Viene creata una nuova bozza dagli stessi risultati, con i dati attuali del paziente e del laboratorio. Il referto definitivo resta valido finché un direttore non firma il nuovo, con un motivo.',
  ],
  'amend.needed': ['Needs amendment', 'Da rettificare'],
  'amend.why': [
    'The patient’s name, sex or date of birth was corrected after the report was signed.',
    'Nome, sesso o data di nascita del paziente sono stati corretti dopo la firma del referto.',
  ],
  'amend.underWay': ['An amendment is in progress', 'È in corso una rettifica'],
  'amend.done': ['Amended: version {{version}}', 'Rettificato: versione {{version}}'],

  identity: ['Identity check', 'Controllo di identità'],
  'identity.sex': ['Genetic sex', 'Sesso genetico'],
  'identity.sex.agrees': ['{{sex}}, as ordered', '{{sex}}, come nell’ordine'],
  'identity.sex.differs': ['{{sex}}, unlike the order', '{{sex}}, diverso dall’ordine'],
  'identity.sex.alone': ['{{sex}}; the order gives none', '{{sex}}; l’ordine non lo indica'],
  'identity.notAssessed': ['Not assessed', 'Non valutato'],
  'identity.earlier': ['Earlier samples', 'Campioni precedenti'],
  'identity.earlier.none': ['None to compare', 'Nessuno da confrontare'],
  'identity.earlier.same': ['Same person', 'Stessa persona'],
  'identity.earlier.different': ['A different person', 'Una persona diversa'],
  'identity.earlier.notAssessed': ['Not assessed', 'Non valutato'],
  'identity.snps': ['SNPs compared', 'SNP confrontati'],
  'identity.twin': ['Other samples', 'Altri campioni'],
  'identity.twin.found': ['Same as another patient’s', 'Uguale a quello di un altro paziente'],
});
