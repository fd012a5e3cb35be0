mod rules;
mod sweeps;
mod values;
