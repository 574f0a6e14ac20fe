//! TLS to PostgreSQL.

mod verifier;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres_rustls::MakeRustlsConnect;

pub use self::verifier::Checks;
use self::verifier::Verifier;

#[derive(Clone)]
pub struct Tls {
    pub checks: Checks,
    /// A PEM file of trusted certificates, in place of the system's.
    pub roots: Option<PathBuf>,
    /// The node's own certificate, for a server that asks for one.
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
    pub sends_name: bool,
    /// The versions of TLS to allow, with 2 for TLS 1.2.
    pub minor_versions: RangeInclusive<u8>,
}

impl Tls {
    pub const UNCHECKED: Self = Self {
        checks: Checks::None,
        roots: None,
        certificate: None,
        key: None,
        sends_name: true,
        minor_versions: 2..=3,
    };

    pub fn connector(&self) -> Result<MakeRustlsConnect, String> {
        // The ring provider is deprecated for its lack of post-quantum key exchange. The provider
        // that has it adds minutes to every build.
        #[allow(deprecated)]
        let provider = Arc::new(ring::default_provider());
        let (pinned, system) = match &self.roots {
            _ if self.checks == Checks::None => (Vec::new(), Vec::new()),
            Some(file) => (certificates("sslrootcert", file)?, Vec::new()),
            None => (Vec::new(), rustls_native_certs::load_native_certs().certs),
        };
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(pinned.iter().cloned().chain(system));
        if roots.is_empty() && self.checks != Checks::None {
            return Err("no trusted certificate was found; name a PEM file with sslrootcert".into());
        }
        let algorithms = provider.signature_verification_algorithms;
        let verifier = Verifier { checks: self.checks, roots, pinned, algorithms };
        let allowed = |(minor, version)| self.minor_versions.contains(&minor).then_some(version);
        let versions: Vec<_> = [(2, &TLS12), (3, &TLS13)].into_iter().filter_map(allowed).collect();
        let builder = ClientConfig::builder_with_provider(Arc::clone(&provider))
            .with_protocol_versions(&versions)
            .map_err(|_| "the limits on the TLS version must allow TLSv1.2 or TLSv1.3")?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.certificate {
            Some(file) => builder.with_client_cert_resolver(self.identity(file, &provider)?),
            None => builder.with_no_client_auth(),
        };
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        config.enable_sni = self.sends_name;
        Ok(MakeRustlsConnect::new(config))
    }

    fn identity(
        &self,
        certificate: &Path,
        provider: &CryptoProvider,
    ) -> Result<Arc<SingleCertAndKey>, String> {
        let file = self.key.as_ref().ok_or("sslcert needs sslkey")?;
        let about = |cause: &dyn std::fmt::Display| format!("sslkey {}: {cause}", file.display());
        let bytes = std::fs::read(file).map_err(|error| about(&error))?;
        let key = PrivateKeyDer::from_pem_slice(&bytes).or_else(|_| bytes.try_into()).ok();
        let key = key.and_then(|key| provider.key_provider.load_private_key(key).ok());
        let key =
            key.ok_or_else(|| about(&"not an RSA, P-256, P-384 or Ed25519 key with no password"))?;
        // The constructor that compares the key with the certificate cannot read X.509 v1.
        Ok(Arc::new(CertifiedKey::new(certificates("sslcert", certificate)?, key).into()))
    }
}

fn certificates(option: &str, file: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let found: Result<Vec<_>, _> = CertificateDer::pem_file_iter(file).and_then(Iterator::collect);
    match found {
        Ok(found) if !found.is_empty() => Ok(found),
        Ok(_) => Err(format!("{option} {}: it holds no PEM certificate", file.display())),
        Err(error) => Err(format!("{option} {}: {error}", file.display())),
    }
}
