import '@fontsource-variable/inter';
import '@mantine/core/styles.css';
import '@/app/global.css';

import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';

import { App } from '@/app/app';
import { silenceConsole } from '@/app/silence-console';

// By mode, not by PROD, which a stray NODE_ENV on the build machine would turn off.
if (import.meta.env.MODE === 'production') silenceConsole();

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root');

createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
