//! A block board as it was stated, and the checks that make it a [`BlockBoard`].

use foldhash::HashMap;

use super::{
    Axis, BlockBoard, Floor, MAX_PIECES, Matching, Mobility, Piece, PuzzleError, PuzzleErrorKind,
    Rule, Shape, Size, Target, excerpt, is_label,
};

/// A labelled shape in the start or the goal.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub label: String,
    pub shape: Shape,
    pub anchor: usize,
    /// The line to blame, if it came from text.
    pub line: Option<usize>,
    /// That of the board, so that a fault can name the cells.
    pub size: Size,
}

impl Placement {
    /// `cells` are in reading order, and there is at least one.
    pub fn new(label: String, size: Size, cells: &[usize], line: Option<usize>) -> Self {
        let (shape, anchor) = Shape::of(size, cells);
        Self { label, shape, anchor, line, size }
    }

    pub fn fault(&self, cause: &str) -> PuzzleError {
        let cause = format!("piece {} {cause}", self.label);
        let fault = PuzzleError::of_kind(PuzzleErrorKind::BadPiece, cause);
        let fault = fault.on_cells(self.shape.cells(self.size, self.anchor));
        match self.line {
            Some(line) => fault.or_at(line),
            None => fault,
        }
    }

    /// The same piece with its first cell on `anchor`.
    pub fn moved_to(&self, anchor: usize) -> Self {
        Self { anchor, ..self.clone() }
    }

    pub fn split_fault(&self) -> PuzzleError {
        self.fault("is split: the rule `split` makes it one rigid piece, and `single` a piece of each cell")
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub size: Size,
    pub floor: Vec<Floor>,
    pub start: Vec<Placement>,
    pub goal: Vec<Placement>,
    pub matching: Matching,
    pub rules: Vec<Rule>,
}

type Numbers<'a> = HashMap<&'a str, usize>;

impl Draft {
    pub fn check(mut self) -> Result<BlockBoard, PuzzleError> {
        if self.rules.iter().any(|rule| matches!(rule, Rule::Exit(_))) {
            return Err("the rule `exit` is for Rush Hour that has no other goal".into());
        }
        if self.rules.contains(&Rule::Cars) && self.rules.contains(&Rule::Free) {
            return Err("the rules `cars` and `free` contradict each other".into());
        }
        if self.rules.contains(&Rule::Single) {
            self.numbers()?;
            self.cut_into_cells()?;
        }
        if self.start.len() > MAX_PIECES {
            return Err(format!("there are more pieces than the limit of {MAX_PIECES}").into());
        }
        self.start.sort_by_key(|piece| piece.anchor);
        self.goal.sort_by_key(|piece| piece.anchor);
        let numbers = self.numbers()?;
        let mobilities = self.mobilities(&numbers)?;
        self.check_start(&mobilities)?;
        let groups = self.groups(&numbers)?;
        let (targets, roles) = self.targets(&numbers, &groups)?;
        if !mobilities.iter().any(|mobility| mobility.passes_gates) {
            let gates = self.floor.iter_mut().filter(|floor| **floor == Floor::Gate);
            for gate in gates {
                *gate = Floor::Wall;
            }
        }
        let piece = |((piece, mobility), group): ((Placement, Mobility), usize)| {
            let Placement { label, shape, anchor, .. } = piece;
            Piece { label, shape, anchor, mobility, role: roles[group] }
        };
        Ok(BlockBoard {
            size: self.size,
            floor: self.floor,
            pieces: self.start.into_iter().zip(mobilities).zip(groups).map(piece).collect(),
            targets,
            has_cars: self.rules.contains(&Rule::Cars),
            matching: self.matching,
        })
    }

    fn numbers(&self) -> Result<Numbers<'_>, PuzzleError> {
        let mut numbers = Numbers::with_capacity_and_hasher(self.start.len(), Default::default());
        for (number, piece) in self.start.iter().enumerate() {
            if !is_label(&piece.label) {
                let cause = format!("{} cannot be a label", excerpt(&piece.label));
                return Err(PuzzleError::new(piece.line, cause));
            }
            if numbers.insert(&piece.label, number).is_some() {
                return Err(piece.fault("is there twice"));
            }
        }
        Ok(numbers)
    }

    fn mobilities(&self, numbers: &Numbers) -> Result<Vec<Mobility>, PuzzleError> {
        let has_cars = self.rules.contains(&Rule::Cars);
        let as_car = |piece: &Placement| Mobility {
            axis: piece.shape.bar_axis().filter(|_| has_cars),
            passes_gates: false,
        };
        let mut mobilities: Vec<_> = self.start.iter().map(as_car).collect();
        for rule in &self.rules {
            let (labels, axis) = match rule {
                Rule::Horizontal(labels) => (labels, Some(Axis::Horizontal)),
                Rule::Vertical(labels) => (labels, Some(Axis::Vertical)),
                Rule::Gate(labels) => (labels, None),
                _ => continue,
            };
            let has_gates = self.floor.contains(&Floor::Gate);
            for piece in named(labels, numbers)? {
                let mobility = &mut mobilities[piece];
                match axis {
                    None => mobility.passes_gates = has_gates,
                    Some(axis) if *mobility.axis.get_or_insert(axis) == axis => {}
                    Some(_) => return Err(self.start[piece].fault("cannot keep to both axes")),
                }
            }
        }
        Ok(mobilities)
    }

    fn check_start(&self, mobilities: &[Mobility]) -> Result<(), PuzzleError> {
        let may_split = self.rules.contains(&Rule::Split);
        for (piece, mobility) in self.start.iter().zip(mobilities) {
            if !may_split && !piece.shape.is_connected() {
                return Err(piece.split_fault());
            }
            let mut cells = piece.shape.cells(self.size, piece.anchor);
            if !cells.all(|cell| mobility.may_cover(self.floor[cell])) {
                return Err(piece.fault("lies on a wall, or on a gate that it may not cover"));
            }
        }
        self.check_apart(&self.start)
    }

    fn check_apart(&self, pieces: &[Placement]) -> Result<(), PuzzleError> {
        let mut owners = vec![None; self.size.cells()];
        for piece in pieces {
            let mut cells = piece.shape.cells(self.size, piece.anchor);
            if let Some(other) = cells.find_map(|cell| owners[cell].replace(&piece.label)) {
                return Err(piece.fault(&format!("overlaps piece {other}")));
            }
        }
        Ok(())
    }

    /// For each piece, the first piece that the goal cannot tell from it.
    fn groups(&self, numbers: &Numbers) -> Result<Vec<usize>, PuzzleError> {
        let mut groups: Vec<_> = (0..self.start.len()).collect();
        let first_of = |groups: &[usize], mut piece: usize| {
            while groups[piece] != piece {
                piece = groups[piece];
            }
            piece
        };
        for rule in &self.rules {
            let Rule::Alike(labels) = rule else { continue };
            let pieces = named(labels, numbers)?;
            let firsts: Vec<_> = pieces.iter().map(|&piece| first_of(&groups, piece)).collect();
            let Some(&least) = firsts.iter().min() else { continue };
            for (&piece, first) in pieces.iter().zip(firsts) {
                if self.start[piece].shape != self.start[least].shape {
                    let other = &self.start[least].label;
                    return Err(self.start[piece].fault(&format!("is not the shape of {other}")));
                }
                groups[first] = least;
            }
        }
        let mut by_shape = HashMap::default();
        for (number, piece) in self.start.iter().enumerate() {
            groups[number] = match self.matching {
                Matching::Shape => *by_shape.entry(&piece.shape).or_insert(number),
                Matching::Label => groups[groups[number]],
            };
        }
        Ok(groups)
    }

    /// The targets, and the role of each group.
    fn targets(
        &self,
        numbers: &Numbers,
        groups: &[usize],
    ) -> Result<(Vec<Target>, Vec<Option<usize>>), PuzzleError> {
        if self.goal.is_empty() {
            return Err("the goal places no piece".into());
        }
        let mut by_shape = HashMap::default();
        if self.matching == Matching::Shape {
            by_shape.extend(self.start.iter().map(|piece| &piece.shape).zip(0..));
        }
        let mut targets = Vec::new();
        let mut roles = vec![None; groups.len()];
        let mut unplaced = vec![0_usize; groups.len()];
        for &group in groups {
            unplaced[group] += 1;
        }
        for place in &self.goal {
            let Placement { label, shape, anchor, .. } = place;
            let fault = |cause: &str| place.fault(cause).in_goal();
            let none_left = || fault("has no piece of its shape left in the start");
            let piece = *match self.matching {
                Matching::Shape => by_shape.get(shape).ok_or_else(none_left),
                Matching::Label => {
                    numbers.get(&**label).ok_or_else(|| fault("is not in the start"))
                }
            }?;
            if self.start[piece].shape != *shape {
                return Err(fault("has another shape in the start"));
            }
            if shape.cells(self.size, *anchor).any(|cell| self.floor[cell] == Floor::Wall) {
                return Err(fault("lies on a wall"));
            }
            let group = groups[piece];
            unplaced[group] = unplaced[group].checked_sub(1).ok_or_else(none_left)?;
            let role = *roles[group].get_or_insert(targets.len());
            targets.push(Target { shape: shape.clone(), anchor: *anchor, role });
        }
        self.check_apart(&self.goal).map_err(PuzzleError::in_goal)?;
        Ok((targets, roles))
    }
}

fn named(labels: &[String], numbers: &Numbers) -> Result<Vec<usize>, PuzzleError> {
    let number = |label: &String| {
        let missing = || format!("a rule names {}, which is no piece", excerpt(label)).into();
        numbers.get(label.as_str()).copied().ok_or_else(missing)
    };
    labels.iter().map(number).collect()
}
