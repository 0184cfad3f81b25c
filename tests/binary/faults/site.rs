//! The network and the databases, and what befalls them.

use std::sync::Arc;

use fastrand::Rng;

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord)]
pub enum Fault {
    CutConnections,
    Delay,
    /// Clients' requests arrive, and their answers do not.
    LostAnswers,
    /// A replica's commits arrive, and their confirmations do not.
    LostConfirmations,
    /// Nothing passes between a replica and the database.
    Silence,
    Restart,
    LostStandby,
    /// The primary restarts with commits that the absent standby lacks, and then fails over to it.
    RestartThenFailover,
    /// The address reaches a standby that is behind, some time before its promotion.
    LatePromotion,
}

impl Fault {
    pub const ALL: [Fault; 9] = [
        Fault::CutConnections,
        Fault::Delay,
        Fault::LostAnswers,
        Fault::LostConfirmations,
        Fault::Silence,
        Fault::Restart,
        Fault::LostStandby,
        Fault::RestartThenFailover,
        Fault::LatePromotion,
    ];
}

/// The proxies on either side of one replica.
pub struct Route {
    pub front: Link,
    pub back: Proxy,
}

pub struct Site {
    pub routes: Arc<[Route; 2]>,
    primary: Node,
    standby: Node,
}

struct Node {
    cluster: Cluster,
    database: Database,
}

impl Node {
    fn following(primary: &Cluster) -> Node {
        let cluster = Cluster::new();
        Node { database: Database::at(&cluster.follow(primary)), cluster }
    }
}

impl Site {
    pub async fn new() -> Site {
        let cluster = Cluster::new();
        cluster.start();
        // By name, since `*` would let a copy that is still being made confirm commits.
        cluster.configure("synchronous_standby_names = walreceiver");
        let primary = Node { database: Database::at(&cluster.restart()), cluster };
        let route = async || Route { front: Link::to("").await, back: Proxy::before(&primary.database).await };
        Site { routes: Arc::new([route().await, route().await]), standby: Node::following(&primary.cluster), primary }
    }

    pub fn database(&self) -> &Database {
        &self.primary.database
    }

    /// Returns once all is mended.
    pub async fn suffer(&mut self, fault: Fault, random: &mut Rng) {
        let routes = self.routes.clone();
        let (route, spell) = (&routes[random.usize(..2)], Duration::from_millis(random.u64(500..1500)));
        let links = || routes.iter().flat_map(|route| [&route.front, &*route.back]);
        match fault {
            Fault::CutConnections => {
                for _ in 0..20 {
                    links().nth(random.usize(..4)).unwrap().cut();
                    sleep(spell / 20).await;
                }
            }
            Fault::Delay => {
                links().for_each(|link| link.set_delay(Duration::from_millis(random.u64(1..100))));
                sleep(spell).await;
                links().for_each(|link| link.set_delay(Duration::ZERO));
            }
            Fault::LostAnswers => during(spell, |on| route.front.set_swallowing_replies(on)).await,
            Fault::LostConfirmations => during(spell, |on| route.back.set_swallowing_replies(on)).await,
            Fault::Silence => during(spell, |on| route.back.set_silent(on)).await,
            Fault::Restart => _ = self.primary.cluster.restart(),
            Fault::LostStandby => {
                self.standby.cluster.crash();
                sleep(spell * 3).await;
                self.standby.cluster.start();
            }
            Fault::RestartThenFailover => {
                self.standby.cluster.crash();
                sleep(spell).await;
                self.primary.cluster.restart();
                sleep(spell * 2).await;
                self.primary.cluster.crash();
                self.standby.cluster.start();
                self.fail_over(Duration::ZERO).await;
            }
            Fault::LatePromotion => {
                self.standby.database.execute("SELECT pg_wal_replay_pause()").await;
                sleep(spell).await;
                self.primary.cluster.crash();
                self.fail_over(spell).await;
            }
        }
    }

    /// The new primary takes no write until it has a standby of its own.
    async fn fail_over(&mut self, before_promotion: Duration) {
        self.routes.iter().for_each(|route| route.back.point_at(self.standby.database.server()));
        sleep(before_promotion).await;
        self.standby.cluster.promote();
        let newcomer = Node::following(&self.standby.cluster);
        self.primary = std::mem::replace(&mut self.standby, newcomer);
    }
}

async fn during(spell: Duration, set: impl Fn(bool)) {
    set(true);
    sleep(spell).await;
    set(false);
}
