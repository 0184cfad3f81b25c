//! TLS with libpq's meaning of each `sslmode`.

mod certificate;
mod verifier;

use std::sync::Arc;

use rustls::ClientConfig;
use rustls::client::Resumption;
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio_postgres_rustls::MakeRustlsConnect;

use self::verifier::{Trust, Verifier};
use super::address::{Pem, Roots, Security, SslMode};

/// Made for each connection, so that a rotated file is read again.
pub fn connector(security: &Security, is_used: bool) -> Result<MakeRustlsConnect, String> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but is far quicker to build than aws-lc")]
    let provider = Arc::new(ring::default_provider());
    let trust = (is_used && security.mode >= SslMode::VerifyCa).then(|| trust(security)).transpose()?;
    let builder = ClientConfig::builder_with_provider(provider.clone())
        .with_protocol_versions(&security.versions)
        .map_err(|error| error.to_string())?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier::new(trust, &provider)));
    let mut config = match security.identity.as_ref().filter(|_| is_used) {
        Some((certificate, key)) => builder.with_client_cert_resolver(identity(certificate, key, &provider)?),
        None => builder.with_no_client_auth(),
    };
    config.enable_sni = security.sends_name;
    config.resumption = Resumption::disabled();
    config.alpn_protocols = vec![b"postgresql".into()];
    Ok(MakeRustlsConnect::new(config))
}

fn trust(security: &Security) -> Result<Trust, String> {
    let revoked = security.revoked.as_ref().map_or(Ok(Vec::new()), read_all)?;
    let (anchors, own) = match &security.roots {
        Roots::Public => (webpki_roots::TLS_SERVER_ROOTS.to_vec(), Vec::new()),
        Roots::System => (Vec::new(), rustls_native_certs::load_native_certs().certs),
        Roots::Only(pem) => (Vec::new(), read_all(pem)?),
    };
    Trust::new(anchors, own, &revoked, security.mode == SslMode::VerifyFull)
}

/// rustls's own way of pairing them would refuse a version 1 certificate.
fn identity(certificate: &Pem, key: &Pem, provider: &CryptoProvider) -> Result<Arc<SingleCertAndKey>, String> {
    let chain: Vec<CertificateDer> = read_all(certificate)?;
    let key = PrivateKeyDer::from_pem_slice(&key.read()?).map_err(|_| "sslkey holds no unencrypted PEM key")?;
    let key = provider.key_provider.load_private_key(key).map_err(|error| format!("cannot use sslkey: {error}"))?;
    Ok(Arc::new(CertifiedKey::new(chain, key).into()))
}

fn read_all<T: PemObject>(pem: &Pem) -> Result<Vec<T>, String> {
    let items = T::pem_slice_iter(&pem.read()?).collect::<Result<Vec<_>, _>>().ok().filter(|items| !items.is_empty());
    items.ok_or_else(|| format!("{} holds nothing of its kind in PEM form", pem.parameter))
}
