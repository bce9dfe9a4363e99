import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import 'water-ripple';
import type {} from 'water-ripple/jsx';

function Lake() {
  const [x, setX] = useState(0);
  const [loaded, setLoaded] = useState(false);
  return (
    <water-ripple
      image="lake.webp"
      refractiveIndex={x ? 2 : 1.5}
      bounce={!x}
      style={{ width: 400 }}
      onload={() => setLoaded(true)}
      onripple={(event) => setX(event.x)}
    >
      {loaded && <output>{x}</output>}
    </water-ripple>
  );
}

createRoot(document.querySelector('main')!).render(<Lake />);

// @ts-expect-error There is no such wave.
export const wrong = <water-ripple wave="tidal" />;
