use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::Database;

/// A loopback proxy before PostgreSQL that can go silent, as a lost network would.
pub struct Proxy {
    pub database: Database,
    silent: watch::Sender<bool>,
}

impl Proxy {
    pub async fn before(database: &Database) -> Proxy {
        let target = database.url.split(['@', '/']).nth(3).unwrap().to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = database.url.replace(&target, &listener.local_addr().unwrap().to_string());
        let (silent, is_silent) = watch::channel(false);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, TcpStream::connect(&target).await.unwrap(), is_silent.clone()));
            }
        });
        Proxy { database: Database { url, ..database.clone() }, silent }
    }

    pub fn set_silent(&self, silent: bool) {
        self.silent.send_replace(silent);
    }
}

/// A connection that has met silence stays open and dead for good, which is the harder case.
async fn relay(mut client: TcpStream, mut server: TcpStream, mut is_silent: watch::Receiver<bool>) {
    tokio::select! {
        biased;
        _ = is_silent.wait_for(|silent| *silent) => {}
        _ = copy_bidirectional(&mut client, &mut server) => return,
    }
    std::future::pending().await
}
