//! Each generation from left to right: the father's side, the patient's siblings, the mother's side.

use std::collections::VecDeque;

use super::{Pedigree, Union};

/// Oldest generation first.
pub(super) fn rows(pedigree: &Pedigree, unions: &[Union]) -> Vec<Vec<usize>> {
    let size = pedigree.members.len();
    let target = pedigree.members.iter().position(|member| member.target);
    let starts = || target.into_iter().chain(0..size);
    let generations = generations(size, unions, starts());
    let mut walk = Walk { unions, walked: vec![false; unions.len()], claimed: vec![false; size], order: Vec::new() };
    for person in starts() {
        walk.birth_family(person);
        walk.child(person);
    }
    let mut levels = generations.clone();
    levels.sort_unstable();
    levels.dedup();
    let row = |level| walk.order.iter().copied().filter(|&person| generations[person] == level).collect();
    levels.into_iter().map(row).collect()
}

fn generations(size: usize, unions: &[Union], starts: impl Iterator<Item = usize>) -> Vec<i32> {
    let mut known: Vec<Option<i32>> = vec![None; size];
    for start in starts {
        let mut waiting = VecDeque::from([(start, 0)]);
        while let Some((person, generation)) = waiting.pop_front() {
            if known[person].is_some() {
                continue;
            }
            known[person] = Some(generation);
            for union in unions.iter().filter(|it| it.parents.contains(&person) || it.children.contains(&person)) {
                let above = generation - i32::from(union.children.contains(&person));
                waiting.extend(union.parents.map(|parent| (parent, above)));
                waiting.extend(union.children.iter().map(|&child| (child, above + 1)));
            }
        }
    }
    let mut generations: Vec<i32> = known.into_iter().map(Option::unwrap_or_default).collect();
    // Where relatives of different generations have children together, those go below both.
    for Union { parents: [father, mother], children } in unions.iter().cycle().take(unions.len().pow(2)) {
        let below = generations[*father].max(generations[*mother]) + 1;
        children.iter().for_each(|&child| generations[child] = generations[child].max(below));
    }
    generations
}

/// Puts everyone in one line, of which each generation takes its own.
struct Walk<'a> {
    unions: &'a [Union],
    walked: Vec<bool>,
    /// They are in the order, or a call that is under way will put them there.
    claimed: Vec<bool>,
    order: Vec<usize>,
}

impl Walk<'_> {
    fn claim(&mut self, person: usize) -> bool {
        !std::mem::replace(&mut self.claimed[person], true)
    }

    /// The next union of this kind that has not been walked.
    fn take(&mut self, is_wanted: impl Fn(&Union) -> bool) -> Option<usize> {
        let found = (0..self.unions.len()).find(|&index| !self.walked[index] && is_wanted(&self.unions[index]))?;
        self.walked[found] = true;
        Some(found)
    }

    fn union(&mut self, index: usize, [left, right]: [usize; 2]) {
        let (has_left, has_right) = (self.claim(left), self.claim(right));
        if has_left {
            self.birth_family(left);
            self.other_unions(left, |partner| [partner, left]);
            self.order.push(left);
        }
        if has_right {
            self.order.push(right);
        }
        let unions = self.unions;
        unions[index].children.iter().for_each(|&child| self.child(child));
        if has_right {
            self.other_unions(right, |partner| [right, partner]);
            self.birth_family(right);
        }
    }

    fn birth_family(&mut self, person: usize) {
        if let Some(index) = self.take(|union| union.children.contains(&person)) {
            self.union(index, self.unions[index].parents);
        }
    }

    fn other_unions(&mut self, person: usize, sides: impl Fn(usize) -> [usize; 2]) {
        while let Some(index) = self.take(|union| union.parents.contains(&person)) {
            let [father, mother] = self.unions[index].parents;
            self.union(index, sides(if father == person { mother } else { father }));
        }
    }

    fn child(&mut self, person: usize) {
        if self.claimed[person] {
            return;
        }
        match self.take(|union| union.parents.contains(&person)) {
            Some(index) => self.union(index, self.unions[index].parents),
            None => {
                self.claimed[person] = true;
                self.order.push(person);
            }
        }
    }
}
