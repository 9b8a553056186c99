/** Short names for the generated types. `npm run api` renews schema.d.ts from the server's OpenAPI document. */

import type { components } from './schema';

type Schemas = components['schemas'];

export type AnalysedScore = Schemas['AnalysedScore'];
export type Assignment = Schemas['Assignment'];
export type Build = Schemas['Build'];
export type CholesterolUnit = Schemas['CholesterolUnit'];
export type DocumentFormat = Schemas['DocumentFormat'];
export type GenotypeAttempt = Schemas['GenotypeAttempt'];
export type Headline = Schemas['Headline'];
export type HeartFactors = Schemas['HeartFactors'];
export type HeartResult = Schemas['HeartResult'];
export type HeartRisk = Schemas['HeartRisk'];
export type Hold = Schemas['Hold'];
export type Language = Schemas['Language'];
export type LeftOutReason = Schemas['LeftOutReason'];
export type MatchedOrder = Schemas['MatchedOrder'];
export type NewOrder = Schemas['NewOrder'];
export type OrderAction = Schemas['OrderAction'];
export type OrderDetails = Schemas['OrderDetails'];
export type OrderOptions = Schemas['OrderOptions'];
export type OrderRow = Schemas['OrderRow'];
export type OrderStatus = Schemas['OrderStatus'];
export type Patient = Schemas['Patient'];
export type Permission = Schemas['Permission'];
export type Person = Schemas['Person'];
export type Problem = Schemas['Problem'];
export type Race = Schemas['Race'];
export type Registered = Schemas['Registered'];
export type ReportVersion = Schemas['ReportVersion'];
export type RiskCategory = Schemas['RiskCategory'];
export type RiskEstimate = Schemas['Calculation'];
export type ScoreReference = Schemas['ScoreReference'];
export type Sex = Schemas['Sex'];
export type SpecimenSource = Schemas['SpecimenSource'];
export type Upload = Schemas['Upload'];
export type UploadKind = Schemas['UploadKind'];
export type UploadRow = Schemas['UploadRow'];
export type UploadSample = Schemas['UploadSample'];
export type UserInfo = Schemas['UserInfo'];
export type Work = Schemas['Work'];
