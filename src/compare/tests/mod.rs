mod estimates;
mod rules;
mod sweeps;
mod values;
