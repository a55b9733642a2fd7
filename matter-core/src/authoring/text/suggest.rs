//! Finds the word that a misspelling was meant to be.

/// Looks for near misses on a budget, since comparing thousands of unknown names with thousands of
/// known ones would take quadratic time. Once it is spent, errors come without suggestions.
pub(crate) struct Suggester {
    /// How many more pairs of characters may be compared.
    budget: usize,
}

impl Suggester {
    pub fn new() -> Self {
        Self { budget: 50_000_000 }
    }

    /// The first of the candidates that are fewest edits from `word`, if any is close.
    pub fn closest<'a>(
        &mut self,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        const COST_OF_A_CALL: usize = 100;
        let word = word.trim().to_lowercase();
        let mut too_far = (word.len() / 3).max(1) + 1;
        let mut closest = None;
        for candidate in candidates {
            let cost = word.len().saturating_mul(candidate.len()).saturating_add(COST_OF_A_CALL);
            self.budget = self.budget.saturating_sub(cost);
            if self.budget == 0 {
                return None;
            }
            let distance = strsim::osa_distance(&word, &candidate.to_lowercase());
            if distance < too_far {
                (too_far, closest) = (distance, Some(candidate));
            }
        }
        closest
    }
}
