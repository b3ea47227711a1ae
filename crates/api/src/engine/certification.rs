//! What `--certificate` adds to an answer.

use unriddle_search::{Halt, Limits, Meter};
use unriddle_store::{Certificate, Uncertified};

use super::job::Job;
use super::reply::{Failure, Reply};
use crate::protocol::{Product, Standing};

impl Job<'_> {
    /// Whether a certificate is asked for.
    pub fn certifies(&self) -> bool {
        self.setting.wants.has(Product::Certificate)
    }

    /// Adds the certificate that `make` gives, if one is asked for. It gets what the search for `reply` has left
    /// of the limits of `clock`.
    ///
    /// An answer without one counts as stopped, so that no script goes on to check a file that is not there, or
    /// that an earlier run has left.
    pub fn certify(
        &self,
        reply: Reply,
        clock: &Meter,
        make: &dyn Fn(&mut Meter) -> Result<Certificate, Uncertified>,
    ) -> Result<Reply, Failure> {
        if !self.certifies() {
            return Ok(reply);
        }
        let limits = clock.limits_left().with_threads(1);
        let nodes = limits.nodes().map(|most| most.saturating_sub(reply.stats.expanded));
        let mut meter = Meter::start(&nodes.into_iter().fold(limits, Limits::with_nodes));
        meter.stage(format_args!("writing the certificate"));
        let made = match reply.stop {
            Some(_) => Err(Uncertified::Because("the search did not end")),
            None => make(&mut meter).and_then(|it| self.enclose(it)),
        };
        let cause = match made {
            Ok((text, omission)) => {
                let omission = omission.map(|it| format!("the certificate does not show {it}"));
                let reply = Reply { certificate: Some(text), ..reply };
                return Ok(omission.into_iter().fold(reply, Reply::warning));
            }
            Err(Uncertified::Halt(Halt::Mismatch(mismatch))) => return Err(mismatch.into()),
            Err(Uncertified::Halt(Halt::Stopped(stop))) => stop.to_string(),
            Err(Uncertified::Because(cause)) => cause.to_owned(),
        };
        let standing = reply.standing.max(Standing::Stopped);
        Ok(Reply { standing, ..reply }.warning(format!("there is no certificate: {cause}")))
    }

    /// Counts the text among the answer's memory, with its copy in JSON or in a `.partial` file.
    fn enclose(
        &self,
        certificate: Certificate,
    ) -> Result<(String, Option<&'static str>), Uncertified> {
        let (omission, (mut text, room)) = (certificate.omission, certificate.into_text());
        text.shrink_to_fit();
        drop(room);
        self.answer_memory.take(self.limits.memory(), text.len().saturating_mul(3))?;
        Ok((text, omission))
    }
}
