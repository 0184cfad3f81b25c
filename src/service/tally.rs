use crate::game::Word;
use crate::metrics::Metrics;
use crate::store::Write;

/// Counts the games, moves and endings in a write that has been saved.
pub fn count(metrics: &Metrics, write: &Write) {
    let (old, new) = match write {
        Write::Insert(new) => (None, &new.game),
        Write::Replace { old, new, rematch } => {
            if let Some(rematch) = rematch {
                count(metrics, &Write::Insert(rematch.clone()));
            }
            (Some(&old.game), &new.game)
        }
        Write::Delete(_) => return,
    };
    if old.is_none() {
        metrics.games_created.inc();
    }
    let played_before = old.map_or(0, |old| old.position().moves().len());
    metrics.moves.inc_by(new.position().moves().len().saturating_sub(played_before) as u64);
    if let (None, Some(reason)) = (old.and_then(|old| old.end_reason()), new.end_reason()) {
        metrics.games_finished.with_label_values(&[reason.word()]).inc();
    }
}
