import { Button } from '@mantine/core';
import { useRouteError } from 'react-router';

import { ChunkLoadError } from '@/app/load-chunk';
import { useTexts } from '@/app/texts';
import { Empty } from '@/shared/ui/empty';
import { useFailureText } from '@/shared/ui/failure';

export function ScreenError() {
  const t = useTexts();
  const describe = useFailureText();
  const error = useRouteError();
  return (
    <div role="alert">
      <Empty title={t('broken.title')} hint={error instanceof ChunkLoadError ? t('broken.chunk') : describe(error)}>
        <Button onClick={() => window.location.reload()}>{t('reload')}</Button>
      </Empty>
    </div>
  );
}

export function NotFound() {
  const t = useTexts();
  return <Empty title={t('notFound.title')} hint={t('notFound.hint')} />;
}
