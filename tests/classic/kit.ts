const sequential = (options = {}) => ({ method: 'sequential', ...options });

/** One of each method, and of each option that has code of its own. */
export const SOLVERS = Object.entries({
  'push-back': { method: 'pushback' },
  Verlet: { method: 'verlet' },
  'sequential impulses': sequential(),
  Baumgarte: sequential({ correction: 'baumgarte' }),
  'split impulses': sequential({ correction: 'split-impulse' }),
  'a cold start with no correction': sequential({ warmStart: false, correction: 'none' }),
  'explicit Euler': sequential({ integrator: 'explicit-euler' }),
  'backward Euler': sequential({ integrator: 'backward-euler' }),
});

export const H = 1 / 60;

export const relativeError = (found, wanted) => Math.abs(found / wanted - 1);
