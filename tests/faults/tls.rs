//! TLS between a node and PostgreSQL.

use crate::cluster::Cluster;
use crate::helpers::{backend, node_at, run};
use crate::player::Player;

const NEW_KEY: &str = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";

fn openssl(cluster: &Cluster, arguments: &str) {
    run(cluster.as_owner("openssl").args(arguments.split_whitespace()));
}

/// Makes `NAME.key` and `NAME.crt` in the cluster's folder. With no options it signs itself.
fn certify(cluster: &Cluster, name: &str, subject: &str, options: &str) {
    let files = format!("-keyout {name}.key -out {name}.crt");
    openssl(cluster, &format!("req -x509 {NEW_KEY} -days 2 -subj /CN={subject} {files} {options}"));
}

/// Makes a certificate as PostgreSQL's manual does. Before OpenSSL 3.2 that gives X.509 v1.
fn certify_plainly(cluster: &Cluster, name: &str, subject: &str) {
    openssl(
        cluster,
        &format!("req -new {NEW_KEY} -subj /CN={subject} -keyout {name}.key -out csr"),
    );
    let issuer = "-CA ca.crt -CAkey ca.key -set_serial 1";
    openssl(cluster, &format!("x509 -req -in csr {issuer} -days 2 -out {name}.crt"));
}

/// A cluster that takes nothing but TLS, not yet started. `impostor` has the name of `ca`, and another key.
fn cluster_with_authorities() -> Cluster {
    let cluster = Cluster::new();
    for (name, subject) in [("ca", "ca"), ("impostor", "ca"), ("stranger", "stranger")] {
        certify(&cluster, name, subject, "");
    }
    cluster.configure("ssl = on\nssl_cert_file = '../server.crt'\nssl_key_file = '../server.key'");
    cluster.admit("hostssl all all 127.0.0.1/32 trust");
    cluster
}

/// A cluster whose certificate is from `ca`, for `localhost`. The common name, `alias`, does not count.
fn cluster_with_tls() -> Cluster {
    let cluster = cluster_with_authorities();
    let signed = "-CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost \
                  -addext basicConstraints=CA:FALSE";
    certify(&cluster, "server", "alias", signed);
    cluster
}

fn trusting(cluster: &Cluster, mode: &str, authority: &str) -> String {
    format!("sslmode={mode}&sslrootcert={}.crt", cluster.file(authority).display())
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_plays_over_tls_in_every_mode_that_the_certificate_meets() {
    let cluster = cluster_with_tls();
    cluster.start();
    for (host, options) in [
        ("127.0.0.1", ""),
        ("127.0.0.1", "sslmode=allow"),
        ("127.0.0.1", "sslmode=require"),
        ("127.0.0.1", &trusting(&cluster, "verify-ca", "ca")),
        ("localhost", &trusting(&cluster, "verify-full", "ca")),
    ] {
        let server = node_at(&cluster.url(host, options));
        Player::join(&backend(&server)).await.audit(&backend(&server)).await;
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_certificate_from_the_wrong_authority_or_for_the_wrong_name_is_refused() {
    let cluster = cluster_with_tls();
    cluster.start();
    let full = trusting(&cluster, "verify-full", "ca");
    for (host, options, cause) in [
        ("localhost", &*trusting(&cluster, "verify-full", "stranger"), "UnknownIssuer"),
        ("localhost", &trusting(&cluster, "verify-ca", "stranger"), "UnknownIssuer"),
        ("localhost", &trusting(&cluster, "verify-ca", "impostor"), "BadSignature"),
        ("localhost", &trusting(&cluster, "require", "stranger"), "UnknownIssuer"),
        ("localhost", &trusting(&cluster, "prefer", "stranger"), "UnknownIssuer"),
        ("localhost", "sslmode=verify-full", "certificate"),
        ("localhost", &trusting(&cluster, "verify-full", "missing"), "sslrootcert"),
        ("127.0.0.1", &full, "not valid for name"),
        ("alias", &format!("{full}&hostaddr=127.0.0.1"), "not valid for name"),
        ("127.0.0.1", "sslmode=disable", "no encryption"),
    ] {
        cluster.refuses(&cluster.url(host, options), &[], cause);
    }

    std::fs::create_dir(cluster.file(".postgresql")).unwrap();
    std::fs::copy(cluster.file("stranger.crt"), cluster.file(".postgresql/root.crt")).unwrap();
    cluster.refuses(&cluster.url("localhost", "sslmode=require"), &[], "UnknownIssuer");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_certificate_that_rustls_cannot_check_passes_only_if_it_is_pinned_or_nothing_is_verified() {
    let cluster = cluster_with_authorities();
    let url = |mode, file| cluster.url("localhost", &trusting(&cluster, mode, file));
    let nameless = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE";
    // The options of the certificate, if it is not made as in the manual.
    for (options, version) in
        [(None, "TLSv1.2"), (None, "TLSv1.3"), (Some(""), "TLSv1.3"), (Some(nameless), "TLSv1.3")]
    {
        match options {
            None => certify_plainly(&cluster, "server", "localhost"),
            Some(options) => certify(&cluster, "server", "localhost", options),
        }
        cluster.configure(&format!("ssl_max_protocol_version = '{version}'"));
        cluster.start();
        cluster.accepts(&cluster.url("127.0.0.1", ""), &[]);
        cluster.accepts(&cluster.url("127.0.0.1", "sslmode=require"), &[]);
        assert_eq!(cluster.node(&url("verify-full", "server"), &[]), Ok(()), "{options:?}");
        let refusal = cluster.node(&url("verify-full", "ca"), &[]).unwrap_err();
        assert!(refusal.contains("or the certificate itself"), "{refusal}");
        for mode in ["prefer", "verify-ca"] {
            cluster.refuses(&url(mode, "impostor"), &[], "invalid peer certificate");
        }
        if options == Some(nameless) {
            cluster.accepts(&url("verify-ca", "ca"), &[]);
        }
        if version == "TLSv1.2" {
            let newer = [("PGSSLMINPROTOCOLVERSION", "TLSv1.3")];
            cluster.refuses(&url("require", "server"), &newer, "TLS");
        }
        cluster.stop("immediate");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_pinned_certificate_is_still_refused_for_the_wrong_name_or_once_it_has_expired() {
    let cluster = cluster_with_authorities();
    let url = |host| cluster.url(host, &trusting(&cluster, "verify-full", "server"));
    certify(&cluster, "server", "localhost", "-addext subjectAltName=DNS:localhost");
    cluster.start();
    cluster.accepts(&url("localhost"), &[]);
    cluster.refuses(&url("127.0.0.1"), &[], "not valid for name");
    cluster.stop("immediate");

    std::fs::rename(cluster.file("server.crt"), cluster.file("current.crt")).unwrap();
    openssl(&cluster, "x509 -in current.crt -signkey server.key -days -1 -out server.crt");
    cluster.start();
    cluster.refuses(&url("localhost"), &[], "Expired");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn tls_is_never_dropped_in_silence_or_for_a_wrong_password() {
    let cluster = cluster_with_tls();
    cluster.admit(
        "hostssl postgres all 127.0.0.1/32 trust\nhostssl guarded all 127.0.0.1/32 scram-sha-256\n\
         hostnossl all all 127.0.0.1/32 trust",
    );
    cluster.start();
    let warnings = |options| {
        let (_, log) = node_at(&cluster.url("127.0.0.1", options)).stop();
        log.matches("PostgreSQL is reached without TLS").count()
    };
    assert_eq!(["", "sslmode=disable", "dbname=template1"].map(warnings), [0, 0, 1]);

    cluster.execute("CREATE DATABASE guarded");
    let refusal = cluster.node(&cluster.url("127.0.0.1", "dbname=guarded&password=wrong"), &[]);
    assert!(refusal.unwrap_err().contains("password authentication failed"));

    cluster.stop("immediate");
    cluster.configure("ssl = off");
    cluster.start();
    assert_eq!(["", "sslmode=allow", "sslmode=disable"].map(warnings), [1, 1, 0]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_shows_its_own_certificate_and_goes_without_tls_only_where_it_may() {
    let cluster = cluster_with_tls();
    certify_plainly(&cluster, "client", "postgres");
    cluster.configure("ssl_ca_file = '../ca.crt'");
    cluster.admit(
        "hostssl postgres all 127.0.0.1/32 cert\nhostnossl template1 all 127.0.0.1/32 trust",
    );
    cluster.start();
    let url = |options: &str| cluster.url("127.0.0.1", options);

    let [certificate, key] = ["client.crt", "client.key"].map(|name| cluster.file(name));
    let [certificate, key] = [&certificate, &key].map(|path| path.to_str().unwrap());
    cluster.accepts(&url(&format!("sslcert={certificate}&sslkey={key}")), &[]);
    cluster.accepts(&url(""), &[("PGSSLCERT", certificate), ("PGSSLKEY", key)]);
    cluster.refuses(&url(""), &[], "requires a valid client certificate");
    cluster.refuses(&url(&format!("sslcert={certificate}&sslkey={certificate}")), &[], "sslkey");

    cluster.accepts(&url("dbname=template1&sslmode=prefer"), &[]);
    cluster.refuses(&url("dbname=template1&sslmode=require"), &[], "no pg_hba.conf entry");
}
