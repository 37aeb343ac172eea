//! Tests through the real binary.

mod advice;
mod browser;
mod ci;
mod compare;
mod config;
mod contest;
mod export;
mod findpairs;
mod forms;
mod grade;
mod habits;
mod idioms;
mod languages;
mod outputs;
mod pages;
mod readme;
mod replay;
mod run;
mod sandbox;
mod solutions;
mod support;
mod text_output;
mod total_limit;
mod verdicts;
