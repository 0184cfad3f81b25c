//! The service against a store that misbehaves on cue, in paused time.

mod clocks;
mod faulty;
mod ladder;
mod presence;
mod replicas;
mod saving;
mod simulation;
mod streams;
mod sweeping;
mod time;
mod work;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use self::faulty::World;
use super::time_limit::TimeLimit;
use super::*;
use crate::game::{Access, Action, Clock, Move, Setup, Target};
use crate::model::Record;
use crate::store::Sharing;
use crate::store::tests::setup;

const HERE: IpAddr = IpAddr::V4(std::net::Ipv4Addr::LOCALHOST);

/// One replica, and the game that the test is about.
struct Rig {
    world: Arc<World>,
    service: Arc<Service>,
    stopping: CancellationToken,
    id: Uuid,
}

impl Rig {
    async fn with(setup: Setup) -> Rig {
        Rig::on(Sharing::Exclusive, setup).await
    }

    async fn on(sharing: Sharing, setup: Setup) -> Rig {
        let rig = Rig::start(World::new(sharing).await, Uuid::nil()).await;
        Rig { id: rig.service.games.create(None, setup, &nobody()).await.unwrap().record.id, ..rig }
    }

    async fn start(world: Arc<World>, id: Uuid) -> Rig {
        let stopping = CancellationToken::new();
        let (admin_key, policy) = (Some("admin".into()), Policy { sign_up: true, guests: true, analysis: true });
        let config = Config {
            memory_games: 1000,
            cache_bytes: 1 << 20,
            retention: None,
            think: seconds(1),
            admin_key,
            read_key: None,
            sign_in: None,
            feed: None,
            policy,
        };
        let service = Service::start(world.connect(), config, Arc::new(Metrics::new()), stopping.clone()).await;
        Rig { world, service, stopping, id }
    }

    /// Another process on the same store.
    async fn another(&self) -> Rig {
        Rig::start(self.world.clone(), self.id).await
    }

    async fn play(&self, cell: i64) -> Result<Arc<Record>, Error> {
        self.play_as(self.id, cell, &nobody()).await
    }

    async fn play_as(&self, id: Uuid, cell: i64, caller: &Caller) -> Result<Arc<Record>, Error> {
        let pending = self.service.games.note_move(id);
        let command = Command::Move(Move { target: Target::Numbered(cell), player: None }, pending.arrived);
        Ok(self.service.games.change(id, &command, caller).await?.record)
    }

    async fn act(&self, id: Uuid, action: Action, caller: &Caller) -> Result<Arc<Record>, Error> {
        Ok(self.service.games.change(id, &Command::Act(action, None), caller).await?.record)
    }

    async fn read(&self) -> Arc<Record> {
        self.service.games.read(self.id).await.unwrap()
    }

    async fn watcher(&self) -> Stream {
        self.service.streams.of_game(self.id, Identity::Nobody).await.unwrap().1
    }

    /// Its key, and a caller with it.
    async fn account(&self) -> (String, Caller) {
        let key = self.service.accounts.create(None, None, &nobody()).await.unwrap().key.reveal().to_owned();
        let caller = self.caller(&key).await.unwrap();
        (key, caller)
    }

    async fn caller(&self, bearer: &str) -> Result<Caller, Error> {
        let identity = match self.service.identities.identify(Some(bearer)).await? {
            Identified::Known(identity) => identity,
            Identified::Newcomer(user) => self.service.accounts.welcome(&user, HERE).await?,
        };
        Ok(Caller::new(identity, HERE))
    }
}

fn timed(clock: Clock) -> Setup {
    Setup { clock, ..setup(Access::Link) }
}

fn nobody() -> Caller {
    Caller::new(Identity::Nobody, HERE)
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn milliseconds(count: u64) -> Duration {
    Duration::from_millis(count)
}

async fn hears(stream: &mut Stream, within: Duration) -> Option<Arc<Record>> {
    timeout(within, stream.next()).await.ok()??.record.clone()
}
