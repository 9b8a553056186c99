import type { components } from '@/shared/api/schema';

type Schemas = components['schemas'];

export type Clinic = Schemas['Clinic'];
export type ImportField = Schemas['ImportField'];
export type Job = Schemas['Job'];
export type LabIdentity = Schemas['LabIdentity'];
export type Product = Schemas['ProductSettings'];
export type Profile = Schemas['Profile'];
export type Role = Schemas['Role'];
export type Roles = Schemas['Roles'];
export type ScoreChoices = Schemas['ScoreChoices'];
export type ScoreMeaning = Schemas['ScoreMeaning'];
export type Setup = Schemas['Setup'];
export type UserRow = Schemas['UserRow'];
