//! libpq's three degrees of trust in a server.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use super::certificate::{Homemade, is_signed_with, public_key};

/// What is checked of the server's certificate.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Checks {
    None,
    Issuer,
    IssuerAndName,
}

#[derive(Debug)]
pub struct Verifier {
    checks: Checks,
    trusted: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    pub fn new(
        checks: Checks,
        trusted: Vec<CertificateDer<'static>>,
        algorithms: WebPkiSupportedAlgorithms,
    ) -> Result<Self, &'static str> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(trusted.iter().cloned());
        if roots.is_empty() && checks != Checks::None {
            return Err("no trusted certificate was found; name a PEM file with sslrootcert");
        }
        Ok(Self { checks, trusted, roots, algorithms })
    }

    fn check_issuer(
        &self,
        der: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        now: UnixTime,
    ) -> Result<(), Error> {
        let (roots, algorithms) = (&self.roots, self.algorithms.all);
        let for_the_web = ParsedCertificate::try_from(der).and_then(|parsed| {
            verify_server_cert_signed_by_trust_anchor(
                &parsed,
                roots,
                intermediates,
                now,
                algorithms,
            )
        });
        for_the_web.or_else(|refusal| match Homemade::read(der) {
            Some(certificate) if !certificate.is_current(now) => {
                Err(CertificateError::Expired.into())
            }
            Some(_) if self.trusted.contains(der) => Ok(()),
            Some(certificate) if certificate.is_unrestricted() => {
                let issued = |root| certificate.is_issued_by(root, algorithms);
                let is_issued = self.trusted.iter().any(issued);
                is_issued.then_some(()).ok_or(CertificateError::UnknownIssuer.into())
            }
            _ => Err(refusal),
        })
    }

    fn check_name(
        &self,
        der: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
    ) -> Result<(), Error> {
        let refusal = match ParsedCertificate::try_from(der) {
            Ok(parsed) => match verify_server_name(&parsed, name) {
                Ok(()) => return Ok(()),
                Err(refusal) => refusal,
            },
            Err(_) => CertificateError::NotValidForName.into(),
        };
        // An authority's limits on names have not been applied to the common name.
        let is_unlimited = |der| Homemade::read(der).is_some_and(|issuer| !issuer.limits_names());
        let is_named = Homemade::read(der).is_some_and(|certificate| certificate.is_for(name))
            && self.roots.roots.iter().all(|root| root.name_constraints.is_none())
            && intermediates.iter().all(is_unlimited);
        is_named.then_some(()).ok_or(refusal)
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.checks >= Checks::Issuer {
            self.check_issuer(certificate, intermediates, now)?;
        }
        if self.checks == Checks::IssuerAndName {
            self.check_name(certificate, intermediates, name)?;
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
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let is_valid = schemes
            .flat_map(|(_, algorithms)| *algorithms)
            .any(|&algorithm| is_signed_with(&key, algorithm, message, signed.signature()));
        is_valid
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
