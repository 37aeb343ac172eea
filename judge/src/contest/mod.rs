//! `judge contest`.
