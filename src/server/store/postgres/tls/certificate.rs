//! Certificates as PostgreSQL's manual has people make them. The web's rules refuse those that are
//! X.509 v1, that are marked as an authority, or that have their host's name only as a common name.

use rustls::pki_types::{
    CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::{CertificateError, Error};
use webpki::RawPublicKeyEntity;
use x509_cert::Certificate;
use x509_cert::der::oid::db::{rfc4519, rfc5280};
use x509_cert::der::{Any, Decode, Encode};
use x509_cert::ext::Extension;
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;

pub struct Homemade(Certificate);

impl Homemade {
    pub fn read(der: &CertificateDer<'_>) -> Option<Self> {
        Certificate::from_der(der).ok().map(Self)
    }

    fn extensions(&self) -> impl Iterator<Item = &Extension> {
        self.0.tbs_certificate.extensions.iter().flatten()
    }

    pub fn is_current(&self, now: UnixTime) -> bool {
        let validity = self.0.tbs_certificate.validity;
        let [first, last] = [validity.not_before, validity.not_after];
        (first.to_unix_duration().as_secs()..=last.to_unix_duration().as_secs())
            .contains(&now.as_secs())
    }

    /// Whether it says nothing of what it may be used for, which we would have to enforce.
    pub fn is_unrestricted(&self) -> bool {
        let descriptive = [
            rfc5280::ID_CE_AUTHORITY_KEY_IDENTIFIER,
            rfc5280::ID_CE_BASIC_CONSTRAINTS,
            rfc5280::ID_CE_SUBJECT_ALT_NAME,
            rfc5280::ID_CE_SUBJECT_KEY_IDENTIFIER,
        ];
        self.extensions().all(|extension| descriptive.contains(&extension.extn_id))
    }

    pub fn limits_names(&self) -> bool {
        self.extensions().any(|extension| extension.extn_id == rfc5280::ID_CE_NAME_CONSTRAINTS)
    }

    /// Directly, by a root with no limits on names.
    pub fn is_issued_by(
        &self,
        root: &CertificateDer<'_>,
        algorithms: &[&dyn SignatureVerificationAlgorithm],
    ) -> bool {
        let Certificate { tbs_certificate: body, signature_algorithm, signature } = &self.0;
        let is_issuer =
            |root: Self| root.0.tbs_certificate.subject == body.issuer && !root.limits_names();
        let (Ok(key), Ok(message), Ok(used)) =
            (public_key(root), body.to_der(), Any::encode_from(signature_algorithm))
        else {
            return false;
        };
        Self::read(root).is_some_and(is_issuer)
            && algorithms.iter().any(|&algorithm| {
                algorithm.signature_alg_id().as_ref() == used.value()
                    && is_signed_with(&key, algorithm, &message, signature.raw_bytes())
            })
    }

    /// As in libpq, the common name counts unless there are other names of the host's kind.
    pub fn is_for(&self, host: &ServerName<'_>) -> bool {
        let body = &self.0.tbs_certificate;
        let Ok(others) = body.get::<SubjectAltName>() else { return false };
        let has_others = others.iter().flat_map(|(_, names)| &names.0).any(|name| match host {
            ServerName::IpAddress(_) => matches!(name, GeneralName::IpAddress(_)),
            _ => matches!(name, GeneralName::DnsName(_)),
        });
        let mut parts = body.subject.0.iter().flat_map(|part| part.0.iter());
        let common = parts.find(|part| part.oid == rfc4519::CN).filter(|_| !has_others);
        let host = host.to_str();
        let wildcard = host.find('.').map(|dot| format!("*{}", &host[dot..]));
        let is_common = |name: &str| {
            common.is_some_and(|common| common.value.value().eq_ignore_ascii_case(name.as_bytes()))
        };
        is_common(&host) || wildcard.as_deref().is_some_and(is_common)
    }
}

/// Read as a root's is, which works for every version of X.509.
pub fn public_key(der: &CertificateDer<'_>) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
    let anchor =
        webpki::anchor_from_trusted_cert(der).map_err(|_| CertificateError::BadEncoding)?;
    Ok(webpki::spki_for_anchor(&anchor))
}

pub fn is_signed_with(
    key: &SubjectPublicKeyInfoDer<'_>,
    algorithm: &dyn SignatureVerificationAlgorithm,
    message: &[u8],
    signature: &[u8],
) -> bool {
    RawPublicKeyEntity::try_from(key)
        .is_ok_and(|key| key.verify_signature(algorithm, message, signature).is_ok())
}
