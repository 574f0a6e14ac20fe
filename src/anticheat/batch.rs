//! Screening the records of one request, a move at a time, within one budget.

use super::copies::Copies;
use super::job::Job;
use super::screening::Screening;
use crate::verify::verdict::VerdictJson;

/// The screening of several records, a slice of work at a time.
pub struct Batch {
    screening: Screening,
    /// The records that have not been started, each with its verdict.
    waiting: std::vec::IntoIter<(Vec<u8>, VerdictJson)>,
    current: Option<Job>,
    /// What is left of the budget.
    work: u64,
    copies: Copies,
    done: Vec<VerdictJson>,
}

impl Batch {
    /// Takes each record's text with its verdict.
    pub fn new(screening: Screening, records: Vec<(Vec<u8>, VerdictJson)>) -> Self {
        let (waiting, copies) = (records.into_iter(), Copies::default());
        Self {
            work: screening.budget(),
            screening,
            waiting,
            current: None,
            copies,
            done: Vec::new(),
        }
    }

    /// Deals one game or weighs one move. Returns all the verdicts once nothing is left to do.
    pub fn advance(&mut self) -> Option<Vec<VerdictJson>> {
        if self.current.is_none() {
            let Some((record, verdict)) = self.waiting.next() else {
                return Some(std::mem::take(&mut self.done));
            };
            self.current = Some(Job::new(&self.screening, &record, verdict));
        } else if let Some(job) = self.current.take_if(|job| !job.weigh_a_move(&mut self.work)) {
            let mut screened = job.finish();
            self.copies.mark(&mut screened);
            self.done.push(screened.into_verdict().0);
        }
        None
    }
}
