import { defineTexts } from '@/shared/i18n/define-texts';

export const usePeopleTexts = defineTexts('administration-people', {
  addUser: ['Add a user', 'Aggiungi un utente'],
  editUser: ['Edit {{email}}', 'Modifica {{email}}'],
  email: ['Email', 'Email'],
  'name.hint': ['As reports print it, with any title.', 'Come compare sui referti, con l’eventuale titolo.'],
  role: ['Role', 'Ruolo'],
  'role.choose': ['Choose a role', 'Scegli un ruolo'],
  'does.physician': [
    'Orders tests, and reads and releases the final reports of their clinic.',
    'Ordina i test; legge e rilascia i referti definitivi della propria struttura.',
  ],
  'does.technician': [
    'Registers orders, tracks samples and uploads files. Sees no results.',
    'Registra gli ordini, traccia i campioni e carica i file. Non vede i risultati.',
  ],
  'does.scientist': [
    'A technician who also reads drafts, results and statistics.',
    'Come il tecnico; in più legge bozze, risultati e statistiche.',
  ],
  'does.director': [
    'A scientist who also signs, lifts holds, releases and reads the audit trail.',
    'Come il biologo; in più firma, rimuove i blocchi, rilascia e legge il registro di audit.',
  ],
  'does.admin': ['Everything but signing.', 'Tutto tranne la firma.'],
  worksFor: ['Works for', 'Lavora per'],
  lab: ['The laboratory', 'Il laboratorio'],
  'lab.hint': ['Sees the patients of every clinic.', 'Vede i pazienti di tutte le strutture.'],
  'clinic.hint': [
    'Sees only that clinic’s patients, and cannot read drafts, sign or administer.',
    'Vede solo i pazienti di quella struttura e non può leggere bozze, firmare o amministrare.',
  ],
  'clinic.choose': ['Choose a clinic', 'Scegli una struttura'],
  'clinic.new': ['A new clinic…', 'Una nuova struttura…'],
  clinicName: ['Name of the clinic', 'Nome della struttura'],
  password: ['Password', 'Password'],
  'password.hint': [
    'Give it to them yourself. They can change it once logged in.',
    'Comunicala di persona. Potrà cambiarla dopo l’accesso.',
  ],
  'password.show': ['Show the password', 'Mostra la password'],
  newPassword: ['New password', 'Nuova password'],
  'newPassword.hint': [
    'Leave it empty to keep the old one. A new one logs the user out.',
    'Lascia vuoto per mantenere quella attuale. Una nuova disconnette l’utente.',
  ],
  varyLater: [
    'The user gets the role’s permissions. To vary them, edit the user afterwards.',
    'L’utente riceve i permessi del ruolo. Per variarli, modificalo in seguito.',
  ],
  active: ['Active', 'Attivo'],
  disabled: ['Disabled', 'Disattivato'],
  'disabled.hint': [
    'They are logged out and cannot log in. Their name stays on what they did.',
    'Viene disconnesso e non può accedere. Il suo nome resta su ciò che ha fatto.',
  ],
  lastLogin: ['Last login', 'Ultimo accesso'],
  never: ['Never', 'Mai'],
  varied: ['Own permissions', 'Permessi propri'],
  vary: ['Vary the permissions for this user', 'Varia i permessi di questo utente'],
  'vary.hint': ['They then no longer follow the role.', 'Non seguiranno più il ruolo.'],
  untickAll: ['Untick all', 'Deseleziona tutto'],
  labOnly: ['Laboratory staff only', 'Solo personale del laboratorio'],
  noPermissions: [
    'With no permissions, this user is turned away after logging in.',
    'Senza permessi, questo utente viene respinto dopo l’accesso.',
  ],
  'group.ordering': ['Ordering', 'Ordini'],
  'group.samples': ['Patients, samples and files', 'Pazienti, campioni e file'],
  'group.results': ['Results', 'Risultati'],
  'group.tools': ['Tools and oversight', 'Strumenti e controllo'],

  'clinics.lead': [
    'A clinic’s users see only its own patients, and only final reports.',
    'Gli utenti di una struttura vedono solo i suoi pazienti e solo i referti definitivi.',
  ],
  activeUsers: ['Active users', 'Utenti attivi'],
  nobody: ['Nobody yet', 'Ancora nessuno'],
  addClinic: ['Add a clinic', 'Aggiungi una struttura'],
  rename: ['Rename', 'Rinomina'],
  renameClinic: ['Rename {{name}}', 'Rinomina {{name}}'],
  'rename.hint': [
    'Drafts take the new name; signed reports stay as they are. Imported tables must use the new name.',
    'Le bozze prendono il nuovo nome; i referti firmati non cambiano. Le tabelle importate devono usare il nuovo nome.',
  ],
});
