//! A frame is the lines of one start or one goal.

use std::sync::Arc;

use super::run::Rows;
use crate::input::entry::Layout;
use crate::input::line::Line;
use crate::input::parse::Passage;

pub(super) struct Frame {
    /// There is at least one.
    pub lines: Vec<Arc<Line>>,
    /// Its cells in a one-line form, where the lines do not hold a row each.
    pub joined: Option<String>,
}

impl Frame {
    pub fn of_rows(rows: &Rows) -> Self {
        Self { lines: rows.to_vec(), joined: None }
    }

    pub fn of_line(line: &Arc<Line>) -> Self {
        Self::of_rows(std::slice::from_ref(line))
    }

    pub fn of_text(first: &Arc<Line>, last: &Arc<Line>, text: String) -> Self {
        Self { lines: vec![Arc::clone(first), Arc::clone(last)], joined: Some(text) }
    }

    pub fn first(&self) -> &Arc<Line> {
        &self.lines[0]
    }

    pub fn last(&self) -> &Arc<Line> {
        &self.lines[self.lines.len() - 1]
    }

    pub fn layout(&self) -> Layout {
        if self.first().number == self.last().number { Layout::Line } else { Layout::Grid }
    }

    pub fn rows(&self) -> Vec<(usize, &str)> {
        self.lines.iter().map(|line| (line.number, line.text())).collect()
    }

    pub fn passage(&self) -> Passage<'_> {
        match (&self.joined, &self.lines[..]) {
            (Some(text), _) => Passage::text(self.first().number, text),
            (None, [line]) => Passage::text(line.number, line.text()),
            (None, _) => Passage::Rows(self.rows()),
        }
    }

    /// The same as [`Frame::passage`], to keep.
    pub fn text(&self) -> String {
        let rows = || Vec::from_iter(self.lines.iter().map(|line| line.text())).join("\n");
        self.joined.clone().unwrap_or_else(rows)
    }
}
