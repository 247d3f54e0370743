export const T: Record<string, number> = {
  cell: 1.5, margin: 2.5, modelError: 0.012, noiseK: 1, w1: 0.3, w2: 1, w3: 3, s1: 20, s2: 20, s3: 20,
  smooth: 1, pScale: 0.11, pMin: 2.5, pSpread: 0.1, kGain: 0.12, kSigma: 0.12, kShape: 0.2, kP: 0.12, kOff: 0.15,
  wider: 0.65, widerSmall: 0.9, gainSmall: 0.8, gainBase: 1.0, qScale: 0.75, qScale2: 0.5, gainAge: 0.5, gainPrior: 0.1, gainPriorSmall: 0.1, shapePrior: 0.2, sigmaPrior: 0.3,
  slope: 10, clip: 4, sharpen: 0.7, sWide: 2, kappa: 1, clip2: 4, mid: 0.45, midSmall: 0.001, dSigma: 1, dCap: 1.1, dRounds: 4, dMom: 3, dStep: 1.2, bias: 0, leastGain: 0.0001, reach: 16, maxCells: 40000, effort: 0.3,
};
