/** A link for other devices, and the owner's switch that lets the home network reach it. */

/** @import { Link } from "../api/types.js" */
/** @import { Dialog } from "../lib/dialog.js" */

import { call } from "../api/transport.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notice, report } from "../lib/notice.js";
import { shareLink } from "../lib/share.js";
import { button, select } from "../lib/widgets.js";

/**
 * The part of a dialog that shares a link.
 * @param {() => Promise<Link & {code?: string | null}>} makeLink asked again whenever the server's address changes
 */
export async function sharing(makeLink) {
  const load = () => Promise.all([makeLink(), call("network")]);
  let [link, network] = await load();

  /** @param {Dialog} dialog */
  async function renew(dialog) {
    [link, network] = await load();
    dialog.draw();
  }

  /**
   * @param {Dialog} dialog
   * @param {string} [address]
   */
  async function letIn(dialog, address) {
    await call("let_network_in", { address }).catch(report);
    await renew(dialog);
  }

  /** @param {Dialog} dialog */
  async function shutOut(dialog) {
    await call("shut_network_out");
    await renew(dialog);
    notice(t("network.is_out"));
  }

  /** @param {Dialog} dialog */
  function wayIn(dialog) {
    if (!network.can_switch) return h("p.advice", null, t("network.none"));
    if (!network.is_owner)
      return [h("p.advice", null, t("network.ask")), h("p.muted", null, t("network.if_you"))];
    return [
      h("p", null, t("network.offer")),
      button(t("network.let_in"), () => letIn(dialog), { icon: "phone", class: "primary" }),
      h("p.muted", null, t("network.firewall")),
    ];
  }

  /** @param {Dialog} dialog */
  function help(dialog) {
    const [{ addresses }, { hostname }] = [network, new URL(link.url)];
    if (!addresses.includes(hostname)) return null;
    const choose = (/** @type {string} */ address) => letIn(dialog, address).catch(report);
    return h(
      "details.help",
      null,
      h("summary", null, t("network.trouble")),
      h("p.muted", null, t("network.same"), " ", t("network.firewall")),
      addresses.length > 1 &&
        select(
          t("network.address"),
          hostname,
          addresses.map((address) => [address, address]),
          choose,
        ),
    );
  }

  return {
    renew,
    /**
     * @param {Dialog} dialog
     * @param {string | null} [text] what to do with the link, once other devices can open it
     */
    scene: (dialog, text) => [
      link.reachable ? text && h("p", null, text) : wayIn(dialog),
      link.reachable ? shareLink(link.url, link.qr, link.code) : shareLink(link.url),
      help(dialog),
      network.is_owner &&
        network.is_let_in &&
        button(t("network.shut_out"), () => shutOut(dialog), { icon: "offline" }),
    ],
  };
}
