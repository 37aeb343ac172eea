//! The rules, checked against exhaustive searches and generated input.
