//! TLS between a node and PostgreSQL.

use crate::cluster::Cluster;
use crate::helpers::{backend, node_at, refusal_to_start, run};
use crate::player::Player;

/// Makes `NAME.key` and `NAME.crt` in the cluster's folder.
fn certify(cluster: &Cluster, name: &str, options: &str) {
    let arguments = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
         -subj /CN={name} -keyout {name}.key -out {name}.crt {options}"
    );
    run(cluster.as_owner("openssl").args(arguments.split_whitespace()));
}

/// It takes nothing but TLS, and its certificate is from `ca`, for `localhost` and not `127.0.0.1`.
fn cluster_with_tls() -> Cluster {
    let cluster = Cluster::new();
    certify(&cluster, "ca", "");
    certify(&cluster, "stranger", "");
    let signed = "-CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost \
                  -addext basicConstraints=CA:FALSE";
    certify(&cluster, "server", signed);
    cluster.configure("ssl = on\nssl_cert_file = '../server.crt'\nssl_key_file = '../server.key'");
    std::fs::write(cluster.file("data/pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust\n")
        .unwrap();
    cluster.start();
    cluster
}

fn trusting(cluster: &Cluster, mode: &str, authority: &str) -> String {
    format!("sslmode={mode}&sslrootcert={}.crt", cluster.file(authority).display())
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_plays_over_tls_in_every_mode_that_the_certificate_meets() {
    let cluster = cluster_with_tls();
    for (host, options) in [
        ("127.0.0.1", ""),
        ("127.0.0.1", "sslmode=require"),
        ("127.0.0.1", &trusting(&cluster, "verify-ca", "ca")),
        ("localhost", &trusting(&cluster, "verify-full", "ca")),
    ] {
        let server = node_at(&cluster.url(host, options));
        Player::join(&backend(&server)).await.audit(&backend(&server)).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_certificate_from_the_wrong_authority_or_for_the_wrong_name_is_refused() {
    let cluster = cluster_with_tls();
    for (host, options, cause) in [
        ("localhost", &*trusting(&cluster, "verify-full", "stranger"), "UnknownIssuer"),
        ("localhost", &trusting(&cluster, "verify-ca", "stranger"), "UnknownIssuer"),
        ("localhost", &trusting(&cluster, "require", "stranger"), "UnknownIssuer"),
        ("localhost", "sslmode=verify-full", "certificate"),
        ("localhost", &trusting(&cluster, "verify-full", "missing"), "sslrootcert"),
        ("127.0.0.1", &trusting(&cluster, "verify-full", "ca"), "not valid for name"),
        ("127.0.0.1", "sslmode=disable", "no encryption"),
    ] {
        let refusal = refusal_to_start(&cluster.url(host, options)).await;
        assert!(refusal.contains(cause), "{options}: {refusal}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_requires_tls_never_falls_back_to_plain_text() {
    let cluster = Cluster::new();
    cluster.start();
    let refusal = refusal_to_start(&cluster.url("127.0.0.1", "sslmode=require")).await;
    assert!(refusal.contains("TLS"), "{refusal}");
}
