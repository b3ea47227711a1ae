//! Drawings that move, as SVG that plays by itself and starts again. A viewer that cannot animate shows
//! the first moment.

use std::fmt::Write;

use crate::Svg;
use crate::markup::{Markup, short};

/// Where an actor is at one moment, and how much of it is seen. It changes evenly from one to the next.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The seconds since the beginning.
    pub time: f64,
    /// Where the origin of its drawing lies.
    pub place: (f64, f64),
    /// From 0, unseen, to 1.
    pub opacity: f64,
}

/// A still stage, and actors on it. Later actors cover earlier ones.
#[derive(Clone, Debug)]
pub struct Animation {
    stage: Svg,
    seconds: f64,
    actors: Vec<(Svg, Vec<Pose>)>,
}

impl Animation {
    /// An animation that lasts so many `seconds`.
    pub fn new(stage: Svg, seconds: f64) -> Self {
        Self { stage, seconds, actors: Vec::new() }
    }

    /// Adds an actor. Its `poses` are in the order of time; it holds the first before it, and the last
    /// after it.
    pub fn add(&mut self, drawing: Svg, poses: Vec<Pose>) {
        self.actors.push((drawing, poses));
    }

    /// The whole file.
    pub fn finish(&self, title: &str) -> String {
        let still = self.stage.finish_page(title);
        let mut file = still.trim_end().trim_end_matches("</svg>").to_owned();
        for (drawing, poses) in &self.actors {
            let (Some(&first), Some(&last)) = (poses.first(), poses.last()) else { continue };
            let ends = [Pose { time: 0.0, ..first }, Pose { time: self.seconds, ..last }];
            let list = |value: &dyn Fn(&Pose) -> String| {
                ends[..1]
                    .iter()
                    .chain(poses)
                    .chain(&ends[1..])
                    .map(value)
                    .collect::<Vec<_>>()
                    .join(";")
            };
            let place = |pose: &Pose| format!("{} {}", short(pose.place.0), short(pose.place.1));
            let timing = format!(
                r#"keyTimes="{}" dur="{}s" repeatCount="indefinite""#,
                list(&|pose| format!("{:.5}", (pose.time / self.seconds).clamp(0.0, 1.0))),
                short(self.seconds),
            );
            let _ = writeln!(
                file,
                "<g transform=\"translate({})\" opacity=\"{}\">\n\
                 <animateTransform attributeName=\"transform\" type=\"translate\" values=\"{}\" {timing}/>\n\
                 <animate attributeName=\"opacity\" values=\"{}\" {timing}/>\n{}</g>",
                place(&first),
                short(first.opacity),
                list(&place),
                list(&|pose| short(pose.opacity).to_string()),
                Markup(&drawing.shapes),
            );
        }
        file + "</svg>\n"
    }
}
