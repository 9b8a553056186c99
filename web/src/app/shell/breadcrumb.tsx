import { Anchor, Box, Breadcrumbs, Text } from '@mantine/core';
import { Link, useLocation } from 'react-router';

import { collapse, trail } from '@/app/navigation';
import { useTexts } from '@/app/texts';

export function Breadcrumb() {
  const t = useTexts();
  const crumbs = collapse(trail(useLocation().pathname));
  return (
    <Box component="nav" aria-label={t('breadcrumb')} fz="sm" visibleFrom="sm">
      <Breadcrumbs>
        {crumbs.map((route) => {
          if (!route) return <span key="gap">…</span>;
          return route === crumbs.at(-1) ? (
            <Text key={route.path} inherit fw={500} aria-current="page">
              {t(route.label)}
            </Text>
          ) : (
            <Anchor key={route.path} component={Link} to={route.path}>
              {t(route.label)}
            </Anchor>
          );
        })}
      </Breadcrumbs>
    </Box>
  );
}
