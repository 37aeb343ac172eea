//! The result of each test of an outcome.

use super::Verdict;
use compact_str::CompactString;
use serde::{Deserialize, Serialize, Serializer};
use serde_with::skip_serializing_none;
use std::fmt;
use std::sync::Arc;

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TestResult {
    pub name: CompactString,
    pub verdict: Verdict,
    pub score: Option<f64>,
    /// What the solution used, and the least that a finished test could have taken.
    pub measure: Option<u64>,
    pub best: Option<u64>,
    /// What the measure grows with.
    pub size: Option<u32>,
    /// It is judged only if the solution earns it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bonus: bool,
}

impl TestResult {
    pub fn new(name: String, verdict: Verdict) -> TestResult {
        let (score, measure, best, size, bonus) = Default::default();
        TestResult { name: name.as_str().into(), verdict, score, measure, best, size, bonus }
    }

    pub fn wasted(&self) -> Option<u64> {
        Some(self.measure?.saturating_sub(self.best?))
    }
}

/// They may be many, so copies share them, and each is made when it is asked for.
#[derive(Clone, Deserialize)]
#[serde(from = "Vec<TestResult>")]
pub struct TestResults {
    count: usize,
    make: Arc<dyn Fn(usize) -> TestResult + Send + Sync>,
}

impl TestResults {
    /// A result for each of `items`.
    pub fn of<T: Send + Sync + 'static>(
        items: Arc<Vec<T>>,
        result: impl Fn(&T) -> TestResult + Send + Sync + 'static,
    ) -> TestResults {
        TestResults { count: items.len(), make: Arc::new(move |place| result(&items[place])) }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn get(&self, place: usize) -> Option<TestResult> {
        (place < self.count).then(|| (self.make)(place))
    }

    pub fn last(&self) -> Option<TestResult> {
        self.get(self.count.checked_sub(1)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = TestResult> + Clone + use<> {
        let make = self.make.clone();
        (0..self.count).map(move |place| make(place))
    }

    /// Only the first `count`.
    pub fn up_to(self, count: usize) -> TestResults {
        TestResults { count: count.min(self.count), ..self }
    }
}

impl From<Vec<TestResult>> for TestResults {
    fn from(tests: Vec<TestResult>) -> TestResults {
        TestResults::of(Arc::new(tests), TestResult::clone)
    }
}

impl Default for TestResults {
    fn default() -> TestResults {
        Vec::new().into()
    }
}

impl Serialize for TestResults {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}

impl fmt::Debug for TestResults {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}
