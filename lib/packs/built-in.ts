import akamai from "./built-in/akamai.json";
import alicloud from "./built-in/alicloud.json";
import auth0 from "./built-in/auth0.json";
import azapi from "./built-in/azapi.json";
import cloudflare from "./built-in/cloudflare.json";
import databricks from "./built-in/databricks.json";
import fastly from "./built-in/fastly.json";
import helm from "./built-in/helm.json";
import linode from "./built-in/linode.json";
import oci from "./built-in/oci.json";
import openstack from "./built-in/openstack.json";
import proxmox from "./built-in/proxmox.json";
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
  azapi,
  cloudflare,
  databricks,
  fastly,
  helm,
  linode,
  oci,
  openstack,
  proxmox,
  restapi,
  snowflake,
  utilities,
  vault,
  vsphere,
  yandex,
] as unknown as readonly Pack[];
