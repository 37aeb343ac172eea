//! Runs one test at a time, in all its passes.

use super::evidence::{Evidence, Excerpt, Tap};
use super::relay::{Flow, Relay, Relayed};
use super::station::Judgement;
use super::{Run, Station, spool};
use crate::compile::{Program, Symptom};
use crate::error::{Blame, Error, Result};
use crate::package::Package;
use crate::package::read::{Test, Version};
use crate::package::tokens::compare;
use crate::problem::{Fault, Trial, Verdict};
use crate::sandbox::{Ending, Idle, Pair, Sandbox, Side, Start, Stop, TimeLimit};
use crate::text::mebibytes;
use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsFd;

pub const USUAL_OUTPUT_BYTES: u64 = 8 << 20;
const UNREADABLE: &str = "cannot read a solution's output";

pub struct Worker<'a> {
    /// Started at the first test that needs no folder of its own.
    shared: Option<Sandbox<'a>>,
    judge: Judge<'a>,
}

/// All of a worker but the solution's sandbox.
struct Judge<'a> {
    package: &'a Package,
    trial: &'a Trial<'a>,
    stations: Vec<Station<'a>>,
    pair: Pair,
}

/// One process of the solution, and what was made of it.
struct Pass {
    ending: Ending,
    fault: Option<Fault>,
    judgement: Judgement,
    evidence: Evidence,
}

impl<'a> Worker<'a> {
    pub fn new(
        package: &'a Package,
        trial: &'a Trial<'a>,
        validators: &'a [Program],
    ) -> Result<Self> {
        let cancel = trial.request.progress.cancel();
        let station = |(sources, program)| Station::new(package, sources, program, cancel);
        let stations =
            package.validators.iter().zip(validators).map(station).collect::<Result<_>>()?;
        let pair = Pair::new().blame_host("cannot make a file in memory (memfd_create)")?;
        Ok(Worker { shared: None, judge: Judge { package, trial, stations, pair } })
    }

    pub fn run(&mut self, test: &Test) -> Result<Run> {
        let (run, is_in_doubt) = self.run_once(test)?;
        let run = if is_in_doubt { self.run_once(test)?.0 } else { run };
        if run.fault.is_some() {
            self.judge.trial.program.check_whole()?;
        }
        Ok(run)
    }

    fn run_once(&mut self, test: &Test) -> Result<(Run, bool)> {
        let Judge { package, trial, .. } = self.judge;
        self.judge.stations.iter_mut().try_for_each(Station::reset)?;
        let (passes, mut later_input, mut cpu_seconds) = (package.metadata.passes, None, 0.0_f64);
        for number in 1..=passes {
            let Pass { ending, fault, judgement, mut evidence } =
                self.pass(test, later_input.as_ref())?;
            trial.account_for(&ending);
            cpu_seconds = cpu_seconds.max(ending.cpu.as_secs_f64());
            let Judgement { reported, team_message, judge_message, next_pass, .. } = judgement;
            if fault.is_none() && next_pass.is_some() {
                later_input = next_pass;
                continue;
            }
            if let Some(mut input) = later_input {
                let start = input.rewind().and_then(|()| Excerpt::of_file(&input));
                evidence.input = Some(start.blame_host("cannot read a pass's input")?);
            }
            evidence.pass = (passes > 1).then_some(number);
            evidence.stderr =
                (!ending.stderr.is_empty()).then(|| trial.program.tidy(&ending.stderr));
            let evidence = Some(Box::new(Evidence { team_message, judge_message, ..evidence }));
            let is_in_doubt = trial.may_be_the_hosts_doing(&ending);
            return Ok((Run { fault, cpu_seconds, reported, evidence }, is_in_doubt));
        }
        Err(package.too_many_passes(test))
    }

    fn pass(&mut self, test: &Test, later_input: Option<&File>) -> Result<Pass> {
        let Judge { package, trial, .. } = self.judge;
        let may_write = package.metadata.allows_file_writing;
        if !may_write && test.files.is_empty() {
            let sandbox = self.shared.take().map_or_else(|| trial.sandbox(), Ok)?;
            return self.judge.pass(self.shared.insert(sandbox), trial.program, test, later_input);
        }
        test.files.iter().try_for_each(|(_, file)| file.open().map(drop))?;
        let own =
            trial.program.copy_with(test.files.iter().map(|(name, it)| (&**name, &*it.path)))?;
        let (memory, cancel) =
            (trial.request.limits.memory_bytes(), trial.request.progress.cancel());
        let mut sandbox = match may_write {
            true => own.writing(memory, package.output_limit(test), cancel)?,
            false => own.sandbox(memory, cancel)?,
        };
        let mut pass = self.judge.pass(&mut sandbox, &own, test, later_input)?;
        pass.ending.stderr = own.tidy(&pass.ending.stderr).into();
        Ok(pass)
    }
}

impl Package {
    pub(super) fn too_many_passes(&self, test: &Test) -> Error {
        let passes = self.metadata.passes;
        let cause =
            format!("its validator asks for more than {passes} passes (`validation_passes`)");
        self.fault(&test.name, &cause, "")
    }

    /// Where the package states none, the answer itself must fit with room to spare.
    pub(super) fn output_limit(&self, test: &Test) -> u64 {
        let answer = test.answer.as_ref().map_or(0, |file| file.bytes);
        self.metadata.output_bytes.unwrap_or(USUAL_OUTPUT_BYTES.max(2 * answer))
    }
}

impl Judge<'_> {
    fn pass(
        &mut self,
        sandbox: &mut Sandbox,
        program: &Program,
        test: &Test,
        later_input: Option<&File>,
    ) -> Result<Pass> {
        if self.package.metadata.is_interactive {
            return self.interact(sandbox, program, test, later_input);
        }
        let input = match later_input {
            Some(mut file) => spool(&mut file, self.package.metadata.validation_output, program)?,
            None => spool(&mut test.input.reader()?, test.input.bytes, program)?,
        };
        let (limit, (output, its_output)) = (self.trial.take_turn(), sandbox.pipe()?);
        let (arguments, printed) = (&test.args[..], Some(its_output.as_fd()));
        let start = Start { limit, arguments, input: input.as_fd(), output: printed, pair: None };
        let mut process = sandbox.start_with(start);
        drop((input, its_output));

        let most = self.package.output_limit(test);
        let (mut output, mut evidence) = (Tap::new(File::from(output), most), Evidence::default());
        let kept =
            self.stations.first().map(|it| spool(&mut output, most, it.program)).transpose()?;
        if let Some(answer) = test.answer.as_ref().filter(|_| kept.is_none()) {
            let compared =
                compare(&mut output, answer.reader()?, test.flags(&self.package.metadata)?);
            // A crash or a limit comes before a wrong answer, so the rest is read too.
            let drained =
                compared.and_then(|found| io::copy(&mut output, &mut io::sink()).map(|_| found));
            evidence.difference = drained.blame_host(UNREADABLE)?;
        }
        let ending = process.end(output.is_past_limit())?;
        evidence.output = Some(output.excerpt());
        let blocked = || Verdict::Idle.because("it waited for input that never comes");
        let mut fault = self.fault_in(&ending, limit, output.bytes, most, &blocked);
        let mut judgement =
            Judgement { accepts: evidence.difference.is_none(), ..Judgement::default() };
        if let Some(fault) = &mut fault {
            if fault.symptom == Some(Symptom::BadStatus) && !(kept.is_none() && judgement.accepts) {
                fault.symptom = Some(Symptom::Crash);
            }
            evidence.difference = None;
        } else if let Some(kept) = kept {
            judgement = validate(&mut self.stations, test, later_input, kept)?;
        }
        let wrong = || match &evidence.difference {
            _ if output.bytes == 0 => {
                Verdict::WrongAnswer.because("it printed nothing").showing(Symptom::Silent)
            }
            Some(difference) => Verdict::WrongAnswer.because(&difference.cause),
            None => rejected(&judgement),
        };
        let fault = fault.or_else(|| (!judgement.accepts).then(wrong));
        Ok(Pass { ending, fault, judgement, evidence })
    }

    fn interact(
        &mut self,
        sandbox: &mut Sandbox,
        program: &Program,
        test: &Test,
        later_input: Option<&File>,
    ) -> Result<Pass> {
        // A dialogue is bounded by its time, unless the package says otherwise.
        let (trial, most) = (self.trial, self.package.metadata.output_bytes.unwrap_or(u64::MAX));
        let (station, pair) = (&mut self.stations[0], &self.pair);
        let arguments = station.arguments(test, later_input)?;
        let ((solution_in, to_solution), (from_solution, solution_out)) =
            (sandbox.pipe()?, sandbox.pipe()?);
        let ((validator_in, to_validator), (from_validator, validator_out)) =
            (station.sandbox.pipe()?, station.sandbox.pipe()?);
        pair.reset().blame_host("cannot write to a file in memory")?;
        let (limit, overheard) = (trial.take_turn(), trial.overhear(sandbox)?);
        let (input, output, seat) =
            (solution_in.as_fd(), Some(solution_out.as_fd()), Some((pair, Side::Solution)));
        let relay = Relay {
            validator: station.start(
                &arguments,
                validator_in.as_fd(),
                Some(validator_out.as_fd()),
                Some(pair),
            ),
            solution: sandbox.start_with(Start {
                limit,
                arguments: &test.args,
                input,
                output,
                pair: seat,
            }),
            from_solution: Flow::new(from_solution, to_validator)?,
            from_validator: Flow::new(from_validator, to_solution)?,
            pair,
            output_limit: most,
            overheard,
        };
        drop((solution_in, solution_out, validator_in, validator_out));
        let any_silence = || Verdict::Idle.because("");
        let Relayed {
            solution: mut ending,
            validator,
            solution_failed,
            printed_too_much,
            was_jammed,
            dialogue,
        } = relay.run(|ending| trial.fault_in(ending, limit, None, &any_silence).is_some())?;

        let was_starved =
            matches!(validator.stop, Some(Stop::Idle(Idle::AwaitingInput | Idle::OutputClosed)));
        let judged =
            (!(solution_failed && was_starved)).then(|| station.judgement(test, &validator));
        let judged = judged.transpose()?;
        let fault = match &judged {
            Some(judgement) if !judgement.accepts => {
                ending.cpu = ending.cpu.min(limit.cpu);
                Some(rejected(judgement))
            }
            _ => {
                let silence = || match dialogue.is_mid_line {
                    true => Verdict::Idle
                        .because("it waited for input without ending its last line with a newline"),
                    false => Verdict::Idle
                        .because("it waited for input while the validator waited for it")
                        .showing(Symptom::Waiting),
                };
                let fault = self.fault_in(
                    &ending,
                    limit,
                    if printed_too_much { u64::MAX } else { 0 },
                    most,
                    &silence,
                );
                let flood = Verdict::Idle.because("it keeps printing and never reads the replies");
                let fault = fault
                    .map(|it| if was_jammed && it.verdict == Verdict::Idle { flood } else { it });
                let is_early =
                    |fault: &Fault| judged.is_none() && fault.symptom == Some(Symptom::BadStatus);
                fault.map(
                    |fault| if is_early(&fault) { fault.showing(Symptom::Crash) } else { fault },
                )
            }
        };
        let evidence = Evidence { dialogue: dialogue.lines(program), ..Evidence::default() };
        Ok(Pass { ending, fault, judgement: judged.unwrap_or_default(), evidence })
    }

    fn fault_in(
        &self,
        ending: &Ending,
        limit: TimeLimit,
        printed: u64,
        most: u64,
        silence: &dyn Fn() -> Fault,
    ) -> Option<Fault> {
        let counts_stderr = self.package.metadata.version == Version::Current
            && !self.package.metadata.is_interactive;
        let too_much = |how: &str| {
            Verdict::OutputLimit.because(format!("it printed more than {}{how}", mebibytes(most)))
        };
        if printed > most {
            return Some(too_much(""));
        }
        self.trial.fault_in(ending, limit, None, silence).or_else(|| {
            (counts_stderr && printed + ending.stderr_bytes > most)
                .then(|| too_much(", standard error included"))
        })
    }
}

/// Every validator must accept.
pub fn validate(
    stations: &mut [Station],
    test: &Test,
    later_input: Option<&File>,
    mut output: File,
) -> Result<Judgement> {
    let mut judgement = Judgement::default();
    for station in stations {
        output.rewind().blame_host(UNREADABLE)?;
        let arguments = station.arguments(test, later_input)?;
        let ending = station.start(&arguments, output.as_fd(), None, None).end(false)?;
        judgement = station.judgement(test, &ending)?;
        if !judgement.accepts {
            break;
        }
    }
    Ok(judgement)
}

pub(super) fn rejected(Judgement { judge_message, team_message, .. }: &Judgement) -> Fault {
    const LONGEST: usize = 200;
    let said = judge_message.as_ref().or(team_message.as_ref());
    let first = said.and_then(|message| message.trim().lines().next());
    let first = first.map(|line| format!(": {}", String::from_iter(line.chars().take(LONGEST))));
    Verdict::WrongAnswer
        .because(format!("the validator rejects its output{}", first.unwrap_or_default()))
}
