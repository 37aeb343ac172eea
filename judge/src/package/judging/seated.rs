//! Referees a player that the judge did not start. The validators still run in their sandboxes.

use super::evidence::Tap;
use super::station::Judgement;
use super::worker::rejected;
use super::{Station, spool, validate};
use crate::error::{Blame, Result};
use crate::package::Package;
use crate::package::read::Test;
use crate::package::tokens::compare;
use crate::problem::{Fault, Link, Ruling, Seat, Tools, Verdict};
use crate::sandbox::Pair;
use crate::text::{decimal, mebibytes, one_line, shell_word};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::thread;

const FAILED: &str = "cannot talk to the player";

type Judged = (Option<Fault>, Judgement);

impl Package {
    pub(in crate::package) fn referee_at(
        &self,
        place: usize,
        seat: &Seat,
        tools: Tools,
    ) -> Result<Ruling> {
        let test = &self.tests[place];
        if self.metadata.passes > 1 && matches!(seat, Seat::Standard) {
            return refuse!("{} starts a program once for each pass, which needs --pipes", self.id);
        }
        let programs = self.build_validators(tools)?;
        let station = |(sources, program)| Station::new(self, sources, program, None);
        let mut stations: Vec<_> =
            self.validators.iter().zip(&programs).map(station).collect::<Result<_>>()?;
        self.advice_to_player(test, seat).iter().for_each(|advice| tools.progress.note(advice));
        let mut later_input = None;
        for pass in 1..=self.metadata.passes {
            if pass > 1 {
                tools.progress.note(&format!("Pass {pass}: start the program again."));
            }
            let (fault, judgement) = match self.metadata.is_interactive {
                true => interact(&mut stations[0], test, later_input.as_ref(), seat.take()?)?,
                false => self.ask(&mut stations, test, later_input.as_ref(), seat.take()?)?,
            };
            let fault = fault.or_else(|| (!judgement.accepts).then(|| rejected(&judgement)));
            if fault.is_none() && judgement.next_pass.is_some() {
                later_input = judgement.next_pass;
                continue;
            }
            let verdict = fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict);
            let score = self.score_of(place, verdict, &judgement.reported)?;
            let score = score.map(|score| format!("{} points", decimal(score)));
            let said =
                judgement.team_message.filter(|_| fault.is_none()).map(|it| one_line(it.trim()));
            let summary = Vec::from_iter(score.into_iter().chain(said)).join(". ");
            return Ok(Ruling { test: test.name.clone(), fault, summary });
        }
        Err(self.too_many_passes(test))
    }

    fn advice_to_player(&self, test: &Test, seat: &Seat) -> Vec<String> {
        let listed = |label: &str, words: Vec<String>| {
            (!words.is_empty()).then(|| format!("{label}: {}", words.join(" ")))
        };
        let files = test.files.iter().map(|(name, _)| shell_word(name)).collect();
        let advice = [
            listed(
                "The test gives a program these arguments",
                test.args.iter().map(|it| shell_word(it)).collect(),
            ),
            listed("The test puts these files in a program's folder", files),
            seat.is_person()
                .then(|| "Type what a solution would print. Ctrl-D ends its output.".into()),
        ];
        advice.into_iter().flatten().collect()
    }

    fn ask(
        &self,
        stations: &mut [Station],
        test: &Test,
        later_input: Option<&File>,
        link: Link,
    ) -> Result<Judged> {
        let Link { from_player, to_player, delivery: _delivery } = link;
        let mut input = match later_input {
            Some(mut file) => file.rewind().and_then(|()| file.try_clone()).blame_host(FAILED)?,
            None => test.input.open()?,
        };
        // A player may print before it has read all, or never read at all.
        let feed = move || io::copy(&mut input, &mut File::from(to_player));
        thread::Builder::new().spawn(feed).blame_host(FAILED)?;
        let most = self.output_limit(test);
        let mut output = Tap::new(File::from(from_player), most);
        let mut judged = (None, Judgement { accepts: true, ..Judgement::default() });
        if let Some(station) = stations.first() {
            let kept = spool(&mut output, most, station.program)?;
            judged.1 = validate(stations, test, later_input, kept)?;
        } else if let Some(answer) = &test.answer {
            let found = compare(&mut output, answer.reader()?, test.flags(&self.metadata)?);
            judged.0 = found.blame_host(FAILED)?.map(|it| Verdict::WrongAnswer.because(it.cause));
        }
        if output.is_past_limit() {
            judged.0 = Some(
                Verdict::OutputLimit.because(format!("it printed more than {}", mebibytes(most))),
            );
        }
        Ok(judged)
    }
}

fn interact(
    station: &mut Station,
    test: &Test,
    later_input: Option<&File>,
    link: Link,
) -> Result<Judged> {
    let Link { from_player, to_player, delivery: _delivery } = link;
    let arguments = station.arguments(test, later_input)?;
    let ((its_input, to_validator), (from_validator, its_output)) =
        (station.sandbox.pipe()?, station.sandbox.pipe()?);
    // Nothing ever says that the player is idle, so the validator is never taken to be stuck.
    let pair = Pair::new().and_then(|pair| pair.reset().map(|()| pair)).blame_host(FAILED)?;
    let mut process =
        station.start_unhurried(&arguments, (its_input.as_fd(), its_output.as_fd()), &pair);
    drop((its_input, its_output));
    let reply = move || {
        let mut said = File::from(from_validator);
        // A player that has gone must not end the validator.
        let _ = Seat::copy(&mut said, &mut File::from(to_player));
        io::copy(&mut said, &mut io::sink())
    };
    thread::Builder::new().spawn(reply).blame_host(FAILED)?;
    if let Some(has_ended) = process.end_signal() {
        pass_on_until(has_ended, from_player.into(), to_validator.into()).blame_host(FAILED)?;
    }
    let ending = process.end(false)?;
    drop(process);
    Ok((None, station.judgement(test, &ending)?))
}

fn pass_on_until(has_ended: BorrowedFd, mut from: File, mut to: File) -> io::Result<()> {
    let mut buffer = [0; 4096];
    loop {
        let mut events =
            [PollFd::new(&has_ended, PollFlags::IN), PollFd::new(&from, PollFlags::IN)];
        retry_on_intr(|| poll(&mut events, None))?;
        let count = if events[0].revents().is_empty() { from.read(&mut buffer)? } else { 0 };
        if count == 0 || to.write_all(&buffer[..count]).is_err() {
            return Ok(());
        }
    }
}
