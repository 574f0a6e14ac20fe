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

/// As PostgreSQL's manual does. Before OpenSSL 3.2 that gives X.509 v1.
fn certify_plainly(cluster: &Cluster, name: &str, subject: &str, days: i32) {
    openssl(
        cluster,
        &format!("req -new {NEW_KEY} -subj /CN={subject} -keyout {name}.key -out csr"),
    );
    let issuer = "-CA ca.crt -CAkey ca.key -set_serial 1";
    openssl(cluster, &format!("x509 -req -in csr {issuer} -days {days} -out {name}.crt"));
}

/// It takes nothing but TLS, and is not yet started. `impostor` has the name of `ca`, and another key.
fn cluster_with_authorities() -> Cluster {
    let cluster = Cluster::new();
    for (name, subject) in [("ca", "ca"), ("impostor", "ca"), ("stranger", "stranger")] {
        certify(&cluster, name, subject, "");
    }
    cluster.configure("ssl = on\nssl_cert_file = '../server.crt'\nssl_key_file = '../server.key'");
    cluster.admit("hostssl all all 127.0.0.1/32 trust");
    cluster
}

/// Its certificate is from `ca`, for `localhost`. Its common name, `alias`, does not count.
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
        ("localhost", &trusting(&cluster, "verify-ca", "impostor"), "UnknownIssuer"),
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
fn certificates_made_as_the_manual_of_postgres_says_are_checked_as_psql_checks_them() {
    let cluster = cluster_with_authorities();
    let url = |host, mode, authority| cluster.url(host, &trusting(&cluster, mode, authority));
    for (authority, version) in [("ca", "TLSv1.2"), ("ca", "TLSv1.3"), ("server", "TLSv1.3")] {
        match authority {
            "ca" => certify_plainly(&cluster, "server", "localhost", 2),
            _ => certify(&cluster, "server", "localhost", ""),
        }
        cluster.configure(&format!("ssl_max_protocol_version = '{version}'"));
        cluster.start();
        cluster.accepts(&cluster.url("127.0.0.1", ""), &[]);
        cluster.accepts(&url("127.0.0.1", "verify-ca", authority), &[]);
        cluster.accepts(&url("localhost", "verify-full", authority), &[]);
        cluster.refuses(&url("127.0.0.1", "verify-full", authority), &[], "certificate");
        cluster.refuses(&url("localhost", "verify-ca", "impostor"), &[], "UnknownIssuer");
        if version == "TLSv1.2" {
            let newer = [("PGSSLMINPROTOCOLVERSION", "TLSv1.3")];
            cluster.refuses(&url("localhost", "require", authority), &newer, "TLS");
        }
        cluster.stop("immediate");
    }
    certify_plainly(&cluster, "server", "localhost", -1);
    cluster.start();
    cluster.refuses(&url("localhost", "verify-ca", "ca"), &[], "Expired");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_shows_its_own_certificate_and_goes_without_tls_only_where_it_may() {
    let cluster = cluster_with_tls();
    certify_plainly(&cluster, "client", "postgres", 2);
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
