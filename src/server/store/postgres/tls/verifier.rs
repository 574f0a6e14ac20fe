//! Chooses which of rustls's checks a server's certificate must pass. This code parses no certificate.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, SubjectPublicKeyInfoDer, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use webpki::RawPublicKeyEntity;

/// What is checked of the server's certificate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checks {
    None,
    Issuer,
    IssuerAndName,
}

#[derive(Debug)]
pub struct Verifier {
    pub checks: Checks,
    pub roots: RootCertStore,
    /// The certificates in `sslrootcert`. A server may show one of them as its own.
    pub pinned: Vec<CertificateDer<'static>>,
    pub algorithms: WebPkiSupportedAlgorithms,
}

/// Whether rustls found a certificate out of date or made for other hosts. Its other refusals mean
/// that it cannot check it: it is X.509 v1, say, or is marked as an authority, or lists no names.
fn is_wrong(refusal: &Error) -> bool {
    use CertificateError::*;
    let Error::InvalidCertificate(cause) = refusal else { return false };
    match cause {
        Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => true,
        NotValidForNameContext { presented, .. } => !presented.is_empty(),
        _ => false,
    }
}

/// webpki reads the key as it reads a root's, the one way that also works for X.509 v1.
fn public_key(certificate: &CertificateDer<'_>) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
    let anchor = webpki::anchor_from_trusted_cert(certificate);
    Ok(webpki::spki_for_anchor(&anchor.map_err(|_| CertificateError::BadEncoding)?))
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Self { checks, roots, pinned, algorithms } = self;
        let unless_pinned = |refusal| {
            if pinned.contains(certificate) && !is_wrong(&refusal) { Ok(()) } else { Err(refusal) }
        };
        match (checks, ParsedCertificate::try_from(certificate)) {
            (Checks::None, _) => {}
            (_, Err(refusal)) => unless_pinned(refusal)?,
            (_, Ok(parsed)) => {
                let all = algorithms.all;
                verify_server_cert_signed_by_trust_anchor(&parsed, roots, chain, now, all)
                    .or_else(unless_pinned)?;
                if *checks == Checks::IssuerAndName {
                    verify_server_name(&parsed, name).or_else(unless_pinned)?;
                }
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = public_key(certificate)?;
        let key = RawPublicKeyEntity::try_from(&key).map_err(|_| CertificateError::BadEncoding)?;
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        schemes
            .flat_map(|(_, algorithms)| *algorithms)
            .any(|&algorithm| key.verify_signature(algorithm, message, signed.signature()).is_ok())
            .then(HandshakeSignatureValid::assertion)
            .ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = public_key(certificate)?;
        verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
