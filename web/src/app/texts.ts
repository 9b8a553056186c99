import { defineTexts } from '@/shared/i18n/define-texts';

const texts = {
  'route.inbox': ['Inbox', 'Referti in arrivo'],
  'route.signOut': ['Sign-out', 'Firma dei referti'],
  'route.testList': ['Test List', 'Elenco dei test'],
  'route.order': ['Order', 'Ordine'],
  'route.patientList': ['Patient List', 'Elenco dei pazienti'],
  'route.farnettiPatientList': ['Studio Farnetti Patient List', 'Pazienti dello Studio Farnetti'],
  'route.patientCard': ['Patient Card', 'Scheda del paziente'],
  'route.statistics': ['Result statistics', 'Statistiche dei risultati'],
  'route.orderForm': ['Order New Test', 'Ordina un nuovo test'],
  'route.importOrders': ['Register New Tests CSV', 'Registra nuovi test da CSV'],
  'route.importFarnetti': ['Studio Farnetti CSV', 'CSV Studio Farnetti'],
  'route.importAtc': ['ATC CSV', 'CSV ATC'],
  'route.importPce': ['Upload PCE CSV', 'Carica CSV PCE'],
  'route.importTyrerCuzick': ['Upload T-C CSV', 'Carica CSV T-C'],
  'route.importCanRisk': ['Upload CanRisk CSV', 'Carica CSV CanRisk'],
  'route.tracking': ['Tracking', 'Tracciamento'],
  'route.uploads': ['Genetic file uploads', 'Caricamento di file genetici'],
  'route.calculator': ['PRS+PCE Calculator', 'Calcolatore PRS+PCE'],
  'route.auditTrail': ['Audit trail', 'Registro di audit'],
  'route.administration': ['Administration', 'Amministrazione'],

  'menu.inbox': ['Inbox', 'Referti in arrivo'],
  'menu.signOut': ['Sign-out', 'Firma dei referti'],
  'menu.testList': ['Test list', 'Elenco dei test'],
  'menu.patientList': ['Patient list', 'Elenco dei pazienti'],
  'menu.statistics': ['Statistics', 'Statistiche'],
  'menu.orderForm': ['Order new test', 'Ordina un nuovo test'],
  'menu.import': ['Register new tests', 'Registra nuovi test'],
  'menu.importTyrerCuzick': ['Upload T-C csv', 'Carica csv T-C'],
  'menu.importCanRisk': ['Upload CanRisk csv', 'Carica csv CanRisk'],
  'menu.tracking': ['Tracking', 'Tracciamento'],
  'menu.loadVcf': ['Upload VCF', 'Carica VCF'],
  'menu.loadBatchVcf': ['Upload batch VCF', 'Carica lotto di VCF'],
  'menu.calculator': ['PRS calculator', 'Calcolatore PRS'],
  'menu.auditTrail': ['Audit trail', 'Registro di audit'],
  'menu.administration': ['Administration', 'Amministrazione'],

  changePassword: ['Change Password', 'Cambia password'],
  logOut: ['Log out', 'Esci'],
  mainMenu: ['Main menu', 'Menu principale'],
  toggleMenu: ['Toggle menu', 'Apri o chiudi il menu'],
  breadcrumb: ['Breadcrumb', 'Percorso'],
  skip: ['Skip to content', 'Vai al contenuto'],
  synthetic: [
    'Synthetic demo data: no real patients, not for clinical use',
    'Dati sintetici dimostrativi: nessun paziente reale, non per uso clinico',
  ],
  'notFound.title': ['There is no such page', 'Questa pagina non esiste'],
  'notFound.hint': ['Check the address, or choose from the menu.', 'Controlla l’indirizzo o scegli una voce dal menu.'],
  'broken.title': ['This screen could not be shown', 'Impossibile mostrare questa schermata'],
  'broken.chunk': [
    'Chunk load error: a part of the app did not arrive. Check your connection, then reload the page.',
    'Errore di caricamento: una parte dell’applicazione non è arrivata. Controlla la connessione e ricarica la pagina.',
  ],
  reload: ['Reload the page', 'Ricarica la pagina'],
} as const;

export type RouteLabel = Extract<keyof typeof texts, `route.${string}`>;
export type MenuLabel = Extract<keyof typeof texts, `menu.${string}`>;

export const useTexts = defineTexts('app', texts);
