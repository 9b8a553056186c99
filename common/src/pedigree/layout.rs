//! Where a pedigree's symbols and lines go. The report and the screen draw the same picture from it.

mod order;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Pedigree;

/// Neighbours are at least 1 apart in `x`, and generations 1 apart in `y`; both start at 0.
///
/// Draw the lines first, and over them opaque symbols of at most 0.5 by 0.3. A symbol's text has 0.9 by 0.35 below it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = PedigreeLayout)]
pub struct Layout {
    /// The highest `x`, plus 1.
    pub width: f64,
    /// The number of generations.
    pub height: f64,
    /// The centre of each member's symbol, in the order of the members.
    pub places: Vec<Place>,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = PedigreePlace)]
pub struct Place {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = PedigreeLine)]
pub struct Line {
    pub from: Place,
    pub to: Place,
}

/// Two parents and their children, by their places in the list of members.
struct Union {
    parents: [usize; 2],
    children: Vec<usize>,
}

const SWEEPS: usize = 60;
/// How far above the children their shared line runs. Lines that would overlap take the next of these.
const LANES: [f64; 4] = [0.30, 0.36, 0.42, 0.48];
/// How far above two partners their line runs when others stand between them.
const DETOUR: f64 = 0.21;

/// For a pedigree without faults. Of any other it gives some picture.
pub fn layout(pedigree: &Pedigree) -> Layout {
    let unions = unions(pedigree);
    let rows = order::rows(pedigree, &unions);
    let xs = spread(&rows, &unions, pedigree.members.len());
    let mut places = vec![Place { x: 0.0, y: 0.0 }; xs.len()];
    for (generation, row) in rows.iter().enumerate() {
        row.iter().for_each(|&person| places[person] = Place { x: xs[person], y: generation as f64 });
    }
    let lines = lines(pedigree, &unions, &places);
    Layout { width: xs.iter().copied().fold(0.0, f64::max) + 1.0, height: rows.len() as f64, places, lines }
}

fn unions(pedigree: &Pedigree) -> Vec<Union> {
    let mut unions: Vec<Union> = Vec::new();
    for (child, parents) in pedigree.parents().into_iter().enumerate() {
        let Some(parents) = parents else { continue };
        match unions.iter_mut().find(|union| union.parents == parents) {
            Some(union) => union.children.push(child),
            None => unions.push(Union { parents, children: vec![child] }),
        }
    }
    for union in &mut unions {
        // Eldest first, and twins side by side.
        union.children.sort_by_key(|&child| {
            let member = &pedigree.members[child];
            (member.birth_year.unwrap_or(u32::MAX), member.twin)
        });
    }
    unions
}

/// Draws children towards their parents and parents towards their children, keeping each row's order.
fn spread(rows: &[Vec<usize>], unions: &[Union], size: usize) -> Vec<f64> {
    let mut xs = vec![0.0; size];
    rows.iter().flat_map(|row| row.iter().enumerate()).for_each(|(place, &person)| xs[person] = place as f64);
    for row in rows.iter().rev().chain(rows).cycle().take(2 * SWEEPS * rows.len()) {
        // For each person, a weighted sum of the places that they are drawn to, and the weight.
        let mut pulls: Vec<(f64, f64)> = xs.iter().map(|x| (0.01 * x, 0.01)).collect();
        let mut pull = |person: usize, x: f64, weight: f64| {
            pulls[person] = (pulls[person].0 + weight * x, pulls[person].1 + weight);
        };
        for Union { parents: [father, mother], children } in unions {
            let count = children.len() as f64;
            let centre = children.iter().map(|&child| xs[child]).sum::<f64>() / count;
            let side = 0.5f64.copysign(xs[*father] - xs[*mother]);
            pull(*father, centre + side, 2.0 * count);
            pull(*mother, centre - side, 2.0 * count);
            children.iter().for_each(|&child| pull(child, (xs[*father] + xs[*mother]) / 2.0, 1.0));
        }
        settle(row, &pulls, &mut xs);
    }
    let left = xs.iter().copied().fold(f64::INFINITY, f64::min);
    for row in rows {
        let mut free = 0.0;
        for &person in row {
            xs[person] = (((xs[person] - left) * 4.0).round() / 4.0).max(free);
            free = xs[person] + 1.0;
        }
    }
    xs
}

/// The places nearest to those wanted that are in order and 1 apart: isotonic regression, by pooling neighbours.
fn settle(row: &[usize], pulls: &[(f64, f64)], xs: &mut [f64]) {
    let mut pools: Vec<(f64, f64, usize)> = Vec::new();
    for (place, &person) in row.iter().enumerate() {
        let (sum, weight) = pulls[person];
        let mut pool = (sum - weight * place as f64, weight, 1);
        while let Some(last) = pools.pop_if(|last| last.0 / last.1 > pool.0 / pool.1) {
            pool = (pool.0 + last.0, pool.1 + last.1, pool.2 + last.2);
        }
        pools.push(pool);
    }
    let starts = pools.iter().flat_map(|&(sum, weight, count)| std::iter::repeat_n(sum / weight, count));
    row.iter().zip(starts).enumerate().for_each(|(place, (&person, start))| xs[person] = start + place as f64);
}

fn lines(pedigree: &Pedigree, unions: &[Union], places: &[Place]) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut path = |points: &[(f64, f64)]| {
        let place = |(x, y)| Place { x, y };
        let steps = points.windows(2).filter(|step| step[0] != step[1]);
        lines.extend(steps.map(|step| Line { from: place(step[0]), to: place(step[1]) }));
    };
    let mut bars: Vec<(f64, f64, f64)> = Vec::new();
    for Union { parents, children } in unions {
        let mut partners = parents.map(|parent| places[parent]);
        partners.sort_by(|a, b| a.x.total_cmp(&b.x));
        let [left, right] = partners;
        // Identical twins hang from one point.
        let hook = |child: usize| {
            let mark = pedigree.members[child].twin;
            let twin = children.iter().find(|&&it| it != child && mark.is_some() && pedigree.members[it].twin == mark);
            (places[child].x + places[*twin.unwrap_or(&child)].x) / 2.0
        };
        let xs = || children.iter().map(|&child| hook(child));
        let (first, last) = (xs().fold(f64::INFINITY, f64::min), xs().fold(0.0, f64::max));
        let centre = (first + last) / 2.0;
        let is_between = |other: &Place| other.y == left.y && left.x < other.x && other.x < right.x;
        let stem = if left.y == right.y && !places.iter().any(is_between) {
            path(&[(left.x, left.y), (right.x, right.y)]);
            (centre.max(left.x + 0.5).min(right.x - 0.5), left.y)
        } else {
            let y = left.y.max(right.y) - DETOUR;
            let (near, far) = (left.x + 0.35, right.x - 0.35);
            path(&[(left.x, left.y), (near, left.y), (near, y), (far, y), (far, right.y), (right.x, right.y)]);
            let beside = [left.x + 0.5, right.x - 0.5].map(|x| x.max(near.min(far)).min(near.max(far)));
            (if (centre - beside[0]).abs() < (centre - beside[1]).abs() { beside[0] } else { beside[1] }, y)
        };
        let top = children.iter().map(|&child| places[child].y).fold(f64::INFINITY, f64::min);
        let (from, to) = (first.min(stem.0), last.max(stem.0));
        let is_free = |y: &f64| !bars.iter().any(|bar| bar.2 == *y && bar.0 <= to && from <= bar.1);
        let y = LANES.iter().map(|lane| top - lane).find(is_free).unwrap_or(top - LANES[0]);
        bars.push((from, to, y));
        path(&[stem, (stem.0, y)]);
        path(&[(from, y), (to, y)]);
        for &child in children {
            let (own, fork) = (places[child], hook(child));
            path(&[(fork, y), (own.x, own.y)]);
            // Half of the bar between twins' lines; for anyone else it has no length.
            let third = (fork + (own.x - fork) / 3.0, y + (own.y - y) / 3.0);
            path(&[third, (fork, third.1)]);
        }
    }
    lines
}
