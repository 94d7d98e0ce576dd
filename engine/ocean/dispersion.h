// How fast water waves of each length travel: ω² = (g k + τ k³) tanh(k h).
#pragma once

namespace spindrift {

/// ω in rad/s for a wavenumber k in rad/m, over a depth in metres.
double angularFrequency(double k, double depth);

/// The inverse of angularFrequency().
double wavenumber(double omega, double depth);

/// ω coth(k h): the surface water's greatest horizontal speed, per metre of amplitude.
double orbitalRate(double k, double omega, double depth);

}  // namespace spindrift
