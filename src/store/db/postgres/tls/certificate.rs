//! What libpq accepts and the web's rules do not: version 1 certificates, a root used as the server's own
//! certificate, and a host named only in the subject. PostgreSQL's manual makes all three.

use rustls::CertificateError;
use rustls::pki_types::{CertificateDer, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime};
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{AnyRef, Decode, Encode};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{BasicConstraints, NameConstraints, SubjectAltName};

pub type Algorithms<'a> = &'a [&'a dyn SignatureVerificationAlgorithm];

#[derive(PartialEq)]
pub struct Certificate(x509_cert::Certificate);

impl Certificate {
    pub fn parse(der: &CertificateDer) -> Result<Certificate, CertificateError> {
        x509_cert::Certificate::from_der(der).map(Certificate).map_err(|_| CertificateError::BadEncoding)
    }

    pub fn public_key(&self) -> SubjectPublicKeyInfoDer<'static> {
        self.0.tbs_certificate.subject_public_key_info.to_der().unwrap_or_default().into()
    }

    pub fn has_signed(&self, message: &[u8], signature: &[u8], algorithms: Algorithms) -> bool {
        webpki::RawPublicKeyEntity::try_from(&self.public_key()).is_ok_and(|key| {
            algorithms.iter().any(|&algorithm| key.verify_signature(algorithm, message, signature).is_ok())
        })
    }

    /// Whether this is `root` itself, or a version 1 certificate that it signed. Having no extensions, such a
    /// certificate leaves nothing else to check but its dates.
    pub fn is_vouched_for_by(&self, root: &Certificate, algorithms: Algorithms) -> bool {
        let (ours, theirs) = (&self.0.tbs_certificate, &root.0.tbs_certificate);
        let may_sign_anything = matches!(theirs.get::<NameConstraints>(), Ok(None))
            && theirs.get::<BasicConstraints>().is_ok_and(|limits| limits.is_none_or(|(_, limits)| limits.ca));
        let is_signed = || {
            let algorithm = self.0.signature_algorithm.to_der().ok()?;
            let algorithm = AnyRef::from_der(&algorithm).ok()?.value();
            let named = algorithms.iter().copied().filter(|known| *known.signature_alg_id() == *algorithm);
            Some(root.has_signed(&ours.to_der().ok()?, self.0.signature.as_bytes()?, &Vec::from_iter(named)))
        };
        self == root
            || ours.extensions.is_none()
                && ours.issuer == theirs.subject
                && may_sign_anything
                && is_signed() == Some(true)
    }

    pub fn check_dates(&self, now: UnixTime) -> Result<(), CertificateError> {
        let validity = self.0.tbs_certificate.validity;
        match now.as_secs() {
            now if now < validity.not_before.to_unix_duration().as_secs() => Err(CertificateError::NotValidYet),
            now if now > validity.not_after.to_unix_duration().as_secs() => Err(CertificateError::Expired),
            _ => Ok(()),
        }
    }

    /// libpq's rule: any alternative name, or the common name if none of those is of the host's kind.
    pub fn names(&self, host: &str) -> bool {
        let Ok(extension) = self.0.tbs_certificate.get::<SubjectAltName>() else { return false };
        let octets = host.parse().ok().map(|address| match address {
            std::net::IpAddr::V4(address) => address.octets().to_vec(),
            std::net::IpAddr::V6(address) => address.octets().to_vec(),
        });
        let mut has_its_kind = false;
        for name in extension.iter().flat_map(|(_, names)| &names.0) {
            match name {
                GeneralName::DnsName(name) if matches(name.as_str(), host) => return true,
                GeneralName::IpAddress(address) if Some(address.as_bytes()) == octets.as_deref() => return true,
                GeneralName::DnsName(_) => has_its_kind |= octets.is_none(),
                GeneralName::IpAddress(_) => has_its_kind |= octets.is_some(),
                _ => {}
            }
        }
        let mut subject = self.0.tbs_certificate.subject.0.iter().flat_map(|part| part.0.iter());
        let common_name = subject.find(|part| part.oid == COMMON_NAME).map(|part| str::from_utf8(part.value.value()));
        !has_its_kind && matches!(common_name, Some(Ok(name)) if matches(name, host))
    }
}

/// A leading `*` stands for one label.
fn matches(pattern: &str, host: &str) -> bool {
    match (pattern.strip_prefix("*."), host.split_once('.')) {
        (Some(domain), Some((_, parent))) => domain.eq_ignore_ascii_case(parent),
        _ => pattern.eq_ignore_ascii_case(host),
    }
}
