import { Alert, Divider, List, Stack, Text, Title } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';

import type { BreastResult } from '@/shared/api/types';
import { useFactorTexts } from '@/shared/breast/factor-texts';
import { useKinName } from '@/shared/breast/kin-names';
import { useFormat } from '@/shared/i18n/format';
import { Facts } from '@/shared/ui/facts';

import { AbsoluteRiskView } from './absolute-risk';
import { useBreastTexts } from './breast-texts';
import { useAbsoluteRiskTexts } from './risk-texts';
import { useRiskWords } from './risk-words';

/** The NCI's own calculator starts here, though the model's rates start at 20. */
const NCI_FIRST_AGE = 35;

interface Props {
  breast: BreastResult;
}

/** Gail and the iCARE-style model, each under its own name, and the leading one first. */
export function OpenModels({ breast }: Props) {
  const t = useBreastTexts();
  const models = [<Icare key="icare" breast={breast} />, <Gail key="gail" breast={breast} />];
  return (
    <Stack gap="sm">
      {breast.exclusions.length > 0 && (
        <Alert color="orange" icon={<IconAlertTriangle />} title={t('excluded')} role="note">
          {breast.exclusions.map((exclusion) => t(`excluded.${exclusion}`)).join(' ')}{' '}
          {!breast.leading && t('excluded.means')}
        </Alert>
      )}
      <NotCounted breast={breast} />
      {breast.leading?.model === 'gail' ? models.toReversed() : models}
    </Stack>
  );
}

function NotCounted({ breast: { notCounted, inputs } }: Props) {
  const t = useBreastTexts();
  const kinName = useKinName();
  if (notCounted.length === 0) return null;
  return (
    <Alert color="orange" icon={<IconAlertTriangle />} title={t('notCounted')} role="note">
      <List size="sm">
        {notCounted.map(({ kind, people }) => {
          const who = people.map(({ id, relation, side, age, genes }) => {
            const sex = inputs.pedigree.members.find((member) => member.id === id)?.sex ?? 'unknown';
            const kin = kinName(relation, sex, side).toLowerCase();
            return [kin, age != null && t('atAge', { age }), genes.join(', ')].filter(Boolean).join(' ');
          });
          return (
            <List.Item key={kind}>
              {t(`notCounted.${kind}`)}
              {who.length > 0 && `: ${who.join('; ')}`}
            </List.Item>
          );
        })}
      </List>
    </Alert>
  );
}

/** Beside the ordered model's answer the threshold is not theirs, and a line above an understated risk would reassure. */
const thresholdOf = ({ licensed, mayUnderstate, high, guidance }: BreastResult) =>
  licensed.state === 'ran' || (mayUnderstate && !high) ? null : guidance?.highRisk;

function Cautions({ texts }: { texts: (string | false)[] }) {
  return (
    texts.some(Boolean) && (
      <Text size="xs" c="yellow">
        {texts.filter(Boolean).join(' ')}
      </Text>
    )
  );
}

function useFactorList() {
  const t = useBreastTexts();
  return (factors: NonNullable<BreastResult['gail']>['unknown']) =>
    factors.map((factor) => t(`factor.${factor}`)).join('; ');
}

function Icare({ breast }: Props) {
  const t = useBreastTexts();
  const riskText = useAbsoluteRiskTexts();
  const list = useFactorList();
  const { fixed } = useFormat();
  const { icare, score, inputs } = breast;
  if (!icare) return null;
  const weighed = icare.population == null ? {} : inputs.factors;
  return (
    <>
      <Divider />
      <Title order={3}>{t(icare.population == null ? 'icare.scoreOnly' : 'icare')}</Title>
      {icare.unused.length > 0 && (
        <Text size="sm" c="orange">
          {t('unused', { factors: list(icare.unused) })}
        </Text>
      )}
      {icare.risk && <AbsoluteRiskView risk={icare.risk} threshold={thresholdOf(breast)} />}
      {icare.noAbsoluteRisk && (
        <Text size="sm">
          <b>{riskText('relativeOnly')}</b> {riskText(`none.${icare.noAbsoluteRisk}`)}
        </Text>
      )}
      <Facts
        facts={[
          [t('relativeRisk'), t('times', { times: fixed(icare.relativeRisk, 2) })],
          [t('score'), icare.withScore && score ? t('score.included', { name: score.name }) : t('score.without')],
          [t('used'), list(icare.used)],
          [t('averaged'), list(icare.unknown)],
          [t('population'), icare.population],
        ]}
      />
      <Cautions
        texts={[
          weighed.hrt === 'current' && t('icare.hormones'),
          weighed.atypicalHyperplasia === true && t('icare.atypia'),
        ]}
      />
    </>
  );
}

function Gail({ breast }: Props) {
  const t = useBreastTexts();
  const factorText = useFactorTexts();
  const list = useFactorList();
  const words = useRiskWords();
  const { gail } = breast;
  if (!gail) return null;
  return (
    <>
      <Divider />
      <Title order={3}>{t('gail')}</Title>
      <AbsoluteRiskView risk={gail.risk} threshold={thresholdOf(breast)} />
      <Facts
        facts={[
          ...[gail.fiveYears, gail.to90].map(({ age, risk, population }): [string, string] => [
            t('gail.span', { age }),
            t('gail.risk', { risk: words(risk).percent, average: words(population).percent }),
          ]),
          [t('score'), t('score.never')],
          [factorText('gailGroup'), !gail.unknown.includes('group') && factorText(`group.${gail.group}`)],
          [t('gail.unknown'), list(gail.unknown.filter((factor) => factor !== 'group'))],
        ]}
      />
      <Cautions
        texts={[
          gail.group === 'other' && t('gail.whiteRates'),
          breast.age < NCI_FIRST_AGE && t('gail.young', { age: NCI_FIRST_AGE }),
        ]}
      />
    </>
  );
}
