import akamai from "./built-in/akamai.json";
import alicloud from "./built-in/alicloud.json";
import auth0 from "./built-in/auth0.json";
import aws from "./built-in/aws.json";
import azapi from "./built-in/azapi.json";
import azure from "./built-in/azure.json";
import cloudflare from "./built-in/cloudflare.json";
import databricks from "./built-in/databricks.json";
import digitalocean from "./built-in/digitalocean.json";
import fastly from "./built-in/fastly.json";
import github from "./built-in/github.json";
import gitlab from "./built-in/gitlab.json";
import google from "./built-in/google.json";
import grafana from "./built-in/grafana.json";
import helm from "./built-in/helm.json";
import kubernetes from "./built-in/kubernetes.json";
import linode from "./built-in/linode.json";
import oci from "./built-in/oci.json";
import openstack from "./built-in/openstack.json";
import otherVendors from "./built-in/other-vendors.json";
import proxmox from "./built-in/proxmox.json";
import publicSites from "./built-in/public-sites.json";
import restapi from "./built-in/restapi.json";
import snowflake from "./built-in/snowflake.json";
import utilities from "./built-in/utilities.json";
import vault from "./built-in/vault.json";
import vsphere from "./built-in/vsphere.json";
import yandex from "./built-in/yandex.json";
import type { Pack } from "./pack";

/** A test holds each to the schema, so that no run has to. */
export const BUILT_IN_PACKS = [
  akamai,
  alicloud,
  auth0,
  aws,
  azapi,
  azure,
  cloudflare,
  databricks,
  digitalocean,
  fastly,
  github,
  gitlab,
  google,
  grafana,
  helm,
  kubernetes,
  linode,
  oci,
  openstack,
  otherVendors,
  proxmox,
  publicSites,
  restapi,
  snowflake,
  utilities,
  vault,
  vsphere,
  yandex,
] as unknown as readonly Pack[];
