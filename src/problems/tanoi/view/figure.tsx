import type { JSX } from 'preact';
import type { TowersFigure, TowersPosition } from '../judging/diagnosis';

const PEG_WIDTH = 70;
const DISK_HEIGHT = 17;
const NARROWEST = 22;
const FOOT = 18;

export function Figure({ figure }: { figure: TowersFigure }): JSX.Element {
  return (
    <div class="towers">
      {figure.positions.map((position) => (
        <div key={position.label}>
          <p class="remark">{position.label}</p>
          <Pegs position={position} />
        </div>
      ))}
    </div>
  );
}

function Pegs({ position: { pegs } }: { position: TowersPosition }): JSX.Element {
  const total = pegs.flat().length;
  const floor = (total + 0.5) * DISK_HEIGHT;
  const told = pegs.map(
    (disks, peg) => `peg ${peg + 1}: ${disks.toReversed().join(' ') || 'empty'}`,
  );
  return (
    <svg
      style={{ '--width': 3 * PEG_WIDTH }}
      viewBox={`0 0 ${3 * PEG_WIDTH} ${floor + FOOT}`}
      role="img"
      aria-label={`Top first, ${told.join('; ')}`}
    >
      {pegs.map((disks, peg) => (
        <g key={peg} transform={`translate(${(peg + 0.5) * PEG_WIDTH} ${floor})`}>
          <path class="stand" d={`M${2 - PEG_WIDTH / 2} 1h${PEG_WIDTH - 4}M0 1V${-floor}`} />
          <text y={FOOT - 3}>{peg + 1}</text>
          {disks.map((disk, level) => {
            const width =
              NARROWEST + ((PEG_WIDTH - 4 - NARROWEST) * (disk - 1)) / Math.max(1, total - 1);
            const y = -(level + 1) * DISK_HEIGHT;
            return (
              <g key={disk} class="slab">
                <rect x={-width / 2} y={y} width={width} height={DISK_HEIGHT - 1} rx={4} />
                <text y={y + 12.5}>{disk}</text>
              </g>
            );
          })}
        </g>
      ))}
    </svg>
  );
}
