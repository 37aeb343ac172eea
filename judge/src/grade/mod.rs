//! `judge grade`.
